#include "check/narrow.h"

term narrow_process(const struct inquiry *inquiry, event_name_vec names) {
  return PROCESS_OF(PROCESS_PROJECT, inquiry->process,
                    event_names_set(inquiry->attempt->arena, names));
}

struct trial {
  bool (*holds)(void *data);
  void *data;
  bool is_proved;
};

static void run_trial(void *data) {
  struct trial *trial = data;
  trial->is_proved = trial->holds(trial->data);
}

bool narrow_proves(const struct inquiry *inquiry, bool (*holds)(void *data), void *data) {
  struct attempt *attempt = inquiry->attempt;
  if (inquiry->along || attempt->options->no_reduce || !attempt->effort) return false;
  struct trial trial = {holds, data, false};
  struct failure failure;
  if (failure_try(run_trial, &trial, &failure)) return trial.is_proved;
  if (attempt->out_of_states) failure_raise(&failure);
  attempt->is_outgrown = false;
  return false;
}
