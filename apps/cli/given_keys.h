/* The scene keys that a command line sets, with --set or a shorthand such as --date. */
#ifndef WELKIN_CLI_GIVEN_KEYS_H
#define WELKIN_CLI_GIVEN_KEYS_H

#include "command.h"
#include "scene/slot.h"

typedef struct Assignment {
    Slot slot;
    const char *value_text; /* nullptr if the option sets no key */
} Assignment;

welkin_status parse_assignment(const welkin_scene *scene, GivenOption option, Assignment *assignment,
                               welkin_error *error);
/* Returns the text last given for `key`, which is written as Slot.key is, or nullptr. */
const char *get_given_value(const Arguments *arguments, const char *key);
static inline bool is_key_given(const Arguments *arguments, const char *key) { return get_given_value(arguments, key); }

/* In a scene with no physical layer, scene.sun_elevation and scene.sun_azimuth position its stylised sun. If `slot`
   is one of them, returns the number of such suns, and sets `sun_slot` to the first one's key. Otherwise returns 0. */
int find_stylised_sun_slots(const welkin_scene *scene, const Slot *slot, Slot *sun_slot);

#endif
