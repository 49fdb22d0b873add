# Copies TEXT.i to TEXT, replacing the preprocessor's line markers, which contain build paths, with blank lines. -P
# would also drop the blank lines that separate a comment from an unrelated declaration.
file(READ "${TEXT}.i" text)
string(REGEX REPLACE "\n#[^\n]*" "\n" text "\n${text}")
string(REGEX REPLACE " +\n" "\n" text "${text}")
string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
file(WRITE "${TEXT}" "${text}")
