check_PROGRAMS += tests/unit/test_arena
check_PROGRAMS += tests/unit/test_budget
check_PROGRAMS += tests/unit/test_diag
check_PROGRAMS += tests/unit/test_partition
check_PROGRAMS += tests/unit/test_types
check_PROGRAMS += tests/unit/test_parse
check_PROGRAMS += tests/unit/test_parse_file
check_PROGRAMS += tests/unit/test_print
