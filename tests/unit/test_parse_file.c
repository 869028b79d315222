/* Files and includes, and the corpus of real scripts where there is one. */
#include "support/script.h"
#include "support/unit.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  return remove(path);
}

static void remove_folder(void *folder) {
  nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  g_free(folder);
}

static const char *new_folder(struct arena *arena) {
  char *folder = g_dir_make_tmp("symcsp XXXXXX", nullptr);
  arena_defer(arena, remove_folder, folder);
  assert_int_equal(mkdir(arena_format(arena, "%s/lib", folder), S_IRWXU), 0);
  return folder;
}

static const char *save(struct arena *arena, const char *folder, const char *name,
                        const char *text) {
  const char *path = arena_format(arena, "%s/%s", folder, name);
  assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, S_IRWXU, nullptr));
  return path;
}

static void includes_are_sought_beside_the_root_first(void **state) {
  const char *folder = new_folder(*state);
  save(*state, folder, "lib/a b.csp", "include \"both.csp\"\ninclude \"near.csp\"");
  save(*state, folder, "both.csp", "x = 1");
  save(*state, folder, "lib/both.csp", "x = 2");
  save(*state, folder, "lib/near.csp", "y = 3");
  struct parsed parsed =
      script_load(*state, save(*state, folder, "m.csp", "include \"lib/a b.csp\""));
  const struct node *outer = parsed.tree->kids[0];
  assert_string_equal(script_print(*state, outer->kids[0]->kids[0], 0), "x = 1");
  assert_string_equal(script_print(*state, outer->kids[1]->kids[0], 0), "y = 3");
  assert_mentions(parsed.messages, "a b.csp:2:9: warning: FDR would refuse an include");
}

static void unreadable_includes_are_each_reported(void **state) {
  const char *folder = new_folder(*state);
  const char *root = save(*state, folder, "m.csp",
                          "include \"lib/../m.csp\"\ninclude \"none.csp\"\ninclude \"lib\"");
  const char *messages = script_load(*state, root).messages;
  assert_mentions(messages, "m.csp:1:9: error: this include makes a cycle");
  assert_mentions(messages, "none.csp': No such file");
  assert_mentions(messages, "lib': Is a directory");
}

static void files_past_a_limit_are_refused(void **state) {
  const char *folder = new_folder(*state);
  const char *path = save(*state, folder, "0", "");
  const char *doubling = nullptr;
  for (int i = 1; i <= 101; i++) {
    path = save(*state, folder, arena_format(*state, "%d", i),
                arena_format(*state, "include \"%d\"\ninclude \"%d\"", i - 1, i - 1));
    if (i == 50) doubling = path;
  }
  assert_mentions(script_load(*state, path).messages, "more deeply than the limit of 100");
  assert_mentions(script_load(*state, doubling).messages, "more files than the limit of 10000");
  assert_int_equal(truncate(path, 300 << 20), 0);
  assert_mentions(script_load(*state, path).messages, "size limit of 256 MiB");
}

static void null_bytes_are_for_comments_only(void **state) {
  static const char wide[] = "\xff\xfex\0=\0y\0";
  static const char commented[] = "{- \0 -} x = 1 -- \0\ny = 2";
  const char *path = save(*state, new_folder(*state), "m.csp", "");
  assert_true(g_file_set_contents(path, wide, sizeof wide - 1, nullptr));
  assert_mentions(script_load(*state, path).messages, "binary or UTF-16");
  assert_true(g_file_set_contents(path, commented, sizeof commented - 1, nullptr));
  assert_string_equal(script_print(*state, script_load(*state, path).tree, 0), "x = 1\ny = 2\n");
}

static void check_corpus_script(const char *corpus, const char *name, const char *label) {
  struct arena *arena = arena_new(nullptr);
  const char *path = arena_format(arena, "%s/%s", corpus, name);
  struct parsed parsed = script_load(arena, path);
  bool may_fail = strcmp(label, "type-error") == 0 || strcmp(label, "fragment") == 0;
  if (!may_fail && (strcmp(label, "syntax-error") == 0) != (parsed.tree == nullptr))
    fail_msg("%s is labelled %s\n%s", path, label, parsed.messages);
  if (parsed.tree) assert_prints_back(arena, path, parsed.tree);
  arena_free(arena);
}

static void the_corpus_parses_as_labelled_and_prints_back(void **state) {
  int folder_length = (int)(strlen(__FILE__) - strlen("test_parse_file.c"));
  const char *corpus = arena_format(*state, "%.*s../../../shared/corpus", folder_length, __FILE__);
  char *manifest = nullptr;
  if (!g_file_get_contents(arena_format(*state, "%s/MANIFEST.tsv", corpus), &manifest, nullptr,
                           nullptr))
    skip();
  arena_defer(*state, g_free, manifest);
  strsep(&manifest, "\n");
  while (manifest && *manifest) {
    char *row = strsep(&manifest, "\n");
    const char *columns[5];
    for (size_t i = 0; i < COUNT_OF(columns); i++) columns[i] = strsep(&row, "\t");
    check_corpus_script(corpus, columns[0], columns[4]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(includes_are_sought_beside_the_root_first),
      cmocka_unit_test(unreadable_includes_are_each_reported),
      cmocka_unit_test(files_past_a_limit_are_refused),
      cmocka_unit_test(null_bytes_are_for_comments_only),
      cmocka_unit_test(the_corpus_parses_as_labelled_and_prints_back),
  };
  return RUN_TESTS(tests);
}
