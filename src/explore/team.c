#include "explore/team.h"

#include "base/failure.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
  MOST_MEMBERS = 256,
  STACK_BYTES = 1024 * 1024,
  /* Jobs follow each other closely, and waking a thread takes longer than a small one. */
  SPINS = 20000,
};

struct member {
  struct team *team;
  unsigned number;
  pthread_t thread;
  struct failure failure;
};

struct team {
  struct arena *arena;
  unsigned size, started;
  struct member *members;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  _Atomic uint64_t jobs_posted, shares_done;
  void (*work)(void *data, unsigned member); /* null tells the threads to end */
  void *data;
};

static void advance(struct team *team, _Atomic uint64_t *counter) {
  pthread_mutex_lock(&team->lock);
  ++*counter;
  pthread_cond_broadcast(&team->changed);
  pthread_mutex_unlock(&team->lock);
}

static void await(struct team *team, const _Atomic uint64_t *counter, uint64_t value) {
  for (unsigned spin = 0; spin < SPINS; spin++)
    if (*counter >= value) return;
  pthread_mutex_lock(&team->lock);
  while (*counter < value) pthread_cond_wait(&team->changed, &team->lock);
  pthread_mutex_unlock(&team->lock);
}

static void do_share(void *data) {
  struct member *member = data;
  member->team->work(member->team->data, member->number);
}

static void *serve(void *data) {
  struct member *member = data;
  struct team *team = member->team;
  for (uint64_t job = 1;; job++) {
    await(team, &team->jobs_posted, job);
    if (!team->work) return nullptr;
    failure_catch(do_share, member, &member->failure);
    advance(team, &team->shares_done);
  }
}

static void disband(void *data) {
  struct team *team = data;
  team->work = nullptr;
  advance(team, &team->jobs_posted);
  for (unsigned i = 1; i < team->started; i++) pthread_join(team->members[i].thread, nullptr);
  pthread_cond_destroy(&team->changed);
  pthread_mutex_destroy(&team->lock);
}

static void start(struct team *team) {
  team->members = ARENA_ARRAY(team->arena, struct member, team->size);
  for (unsigned i = 0; i < team->size; i++) {
    team->members[i].team = team;
    team->members[i].number = i;
  }
  pthread_mutex_init(&team->lock, nullptr);
  pthread_cond_init(&team->changed, nullptr);
  arena_defer(team->arena, disband, team);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  for (team->started = 1; team->started < team->size; team->started++) {
    struct member *member = &team->members[team->started];
    if (pthread_create(&member->thread, &attributes, serve, member)) break;
  }
  pthread_attr_destroy(&attributes);
}

static unsigned count_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) ? 1 : (unsigned)CPU_COUNT(&cores);
}

struct team *team_new(struct arena *arena, unsigned size) {
  struct team *team = ARENA_NEW(arena, struct team);
  team->arena = arena;
  team->size = size ? size : count_cores();
  if (team->size > MOST_MEMBERS) team->size = MOST_MEMBERS;
  return team;
}

unsigned team_size(const struct team *team) { return team->size; }

void team_run(struct team *team, void (*work)(void *data, unsigned member), void *data) {
  if (!team->started) start(team);
  team->work = work;
  team->data = data;
  advance(team, &team->jobs_posted);
  failure_catch(do_share, &team->members[0], &team->members[0].failure);
  await(team, &team->shares_done, team->jobs_posted * (team->started - 1));
  for (unsigned i = 0; i < team->started; i++)
    if (team->members[i].failure.kind) failure_raise(&team->members[i].failure);
}
