/* Minimum and maximum of two ints. */
#ifndef WELKIN_INTEGERS_H
#define WELKIN_INTEGERS_H

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }

#endif
