/* The vocabulary of the generic build: sizes, formats and operators all come from the frame. */
