/* What `weft run` and its loader module agree on. */
#pragma once

/* This variable names a file that the module removes once a process has loaded Weft. */
#define WEFT_RUN_MARKER "WEFT_RUN_MARKER"

/* The exit status of a program that was stopped, as the loader's own for a missing library. */
enum { WEFT_RUN_REFUSED = 127 };
