// Links warrant::logic alone, and ends with 0 if a requirement parses.
#include <warrant/logic/parse.hpp>

int main() { return warrant::parse_requirement("the pump shall always satisfy flow > 0").ok() ? 0 : 1; }
