#include <string.h>

/* A byte is right when it is at most `span` above `least`. Each tile after the first is checked
   against the same five bytes of these tables, but for its left number, whose `least` is the
   byte three places back. A block is a whole number of tiles; the bytes left over in a word or
   a vector are the start of the next block, so checking them too does no harm. */
#define THIRTEEN(tile) tile tile tile tile tile tile tile tile tile tile tile tile tile
static const unsigned char least[] = THIRTEEN("{\0:1}");
static const unsigned char span[] = THIRTEEN("\0\0\0\5\0");
static const unsigned char joint[] = THIRTEEN("\0\377\0\0\0");

#define LOAD(type, from) ({ type value; memcpy(&value, from, sizeof value); value; })

#if defined __x86_64__ && !defined PORTABLE
/* Defines a function that checks blocks from `at` while they fit, and returns where it stopped,
   or 0 if a byte is wrong. Four blocks a turn are combined in a tree, not a chain. */
#define VECTORS(name, features, width, block, max)                                          \
    __attribute__((target(features))) static size_t name(const unsigned char *s, size_t at, \
                                                         size_t n) {                        \
        typedef unsigned char bytes __attribute__((vector_size(width)));                    \
        typedef char chars __attribute__((vector_size(width)));                             \
        bytes low = LOAD(bytes, least), mask = LOAD(bytes, joint);                          \
        chars most = LOAD(chars, span), worst = most;                                       \
        for (; at + 3 * block + width <= n; at += 4 * block) {                              \
            chars near = max(ABOVE(at), ABOVE(at + block));                                 \
            chars far = max(ABOVE(at + 2 * block), ABOVE(at + 3 * block));                  \
            worst = max(worst, max(near, far));                                             \
        }                                                                                   \
        return memcmp(&worst, span, width) ? 0 : at;                                        \
    }
#define ABOVE(at) (chars)(LOAD(bytes, s + at) - ((LOAD(bytes, s + at - 3) & mask) | low))
#define MAX512(a, b) __builtin_ia32_pmaxub512_mask(a, b, most, -1)

VECTORS(avx2, "avx2", 32, 30, __builtin_ia32_pmaxub256)
VECTORS(avx512, "avx512bw", 64, 60, MAX512)

static size_t vectors(const unsigned char *s, size_t at, size_t n) {
    if (n > 500 && __builtin_cpu_supports("avx512bw"))
        at = avx512(s, at, n);
    return at && n - at > 125 && __builtin_cpu_supports("avx2") ? avx2(s, at, n) : at;
}
#else
#define vectors(s, at, n) (at)
#endif

/* Eight bytes at a time. A byte below its floor borrows from its neighbour, but the play is
   then lost anyway: the lowest wrong byte always sets its own high bit. */
static size_t words(const unsigned char *s, size_t at, size_t n) {
    typedef unsigned long long word;
    const word high = 0x8080808080808080;
    word low = LOAD(word, least), mask = LOAD(word, joint), slack = ~high - LOAD(word, span);
    word wrong = 0;
    for (; at + 8 <= n; at += 5) {
        word above = LOAD(word, s + at) - ((LOAD(word, s + at - 3) & mask) | low);
        wrong |= above | (above + slack);
    }
    return wrong & high ? 0 : at;
}

static int is_tile(const unsigned char *s) {
    return s[0] == '{' && s[1] - 49u < 6 && s[2] == ':' && s[3] - 49u < 6 && s[4] == '}';
}

int f(const unsigned char *s) {
    if (!is_tile(s))
        return 0;
    size_t at = 5, n = strlen((const char *)s);
    if (n % 5)
        return 0;
    if (!(at = vectors(s, at, n)) || !(at = words(s, at, n)))
        return 0;
    return at == n || (is_tile(s + at) && s[at + 1] == s[at - 2]);
}