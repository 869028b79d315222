/* Finite maps. An update at an open key stays a call of `mapUpdate`. */
#ifndef SYMCSP_DATA_FINITE_MAP_H
#define SYMCSP_DATA_FINITE_MAP_H

#include "data/builtin.h"

term finite_map_member(term map, term key);
term finite_map_lookup(term map, term key);
term finite_map_update(term map, term key, term value);
term finite_map_delete(term map, term key);
/* The last pair with a key wins. */
term finite_map_from_list(term pairs);
/* The first pair with a key wins. */
term finite_map_update_all(term map, term pairs);
term finite_map_to_list(term map);

#endif
