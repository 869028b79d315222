/* The watcher that objects to what a normal form does not allow. */
#ifndef SYMCSP_CHECK_COMPARER_H
#define SYMCSP_CHECK_COMPARER_H

#include "check/normal.h"

struct comparer {
  struct watcher watcher;
  struct normal *normal;
};

struct comparer comparer_of(struct normal *normal, bool forbids_divergence);

#endif
