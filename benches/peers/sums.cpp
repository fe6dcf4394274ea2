// The speed to beat on Many A + B: the techniques that lead that judge's run-time ranking.
// The input is mapped, digits are parsed eight at a time, and output comes from a four-digit table.
// It reads only a file, trusts it, and takes no signs.
#include <array>
#include <cstdint>
#include <cstring>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
using u32 = uint32_t;
using u64 = uint64_t;

struct Input {
    const char *at;
    Input() {
        struct stat st;
        fstat(0, &st);
        // The spare page lets a parse look past the last byte.
        void *room = mmap(nullptr, st.st_size + 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        at = (const char *)mmap(room, st.st_size, PROT_READ, MAP_PRIVATE | MAP_FIXED, 0, 0);
    }
    bool take_eight(u64 &value) {
        u64 word;
        memcpy(&word, at, 8);
        word ^= 0x3030303030303030;
        if (word & 0x1010101010101010) return false;
        word = (word * 2561 >> 8 & 0x00FF00FF00FF00FF) * 6553601 >> 16 & 0x0000FFFF0000FFFF;
        value = value * 100000000 + (word * 42949672960001 >> 32), at += 8;
        return true;
    }
    u64 number() {
        u64 value = 0;
        if (take_eight(value)) take_eight(value);
        while (*at >= '0') value = value * 10 + (*at++ - '0');
        return at++, value;
    }
};

constexpr auto FOURS = [] {
    std::array<u32, 10000> table{};
    for (u32 n = 0; n < 10000; n++) table[n] = 0x30303030 + n / 1000 + (n / 100 % 10 << 8) + (n / 10 % 10 << 16) + (n % 10 << 24);
    return table;
}();

static char text[(1 << 16) + 64];

struct Output {
    char *at = text;
    ~Output() { flush(); }
    void flush() { write(1, text, at - text), at = text; }
    void four(u32 n) { memcpy(at, &FOURS[n], 4), at += 4; }
    void eight(u32 n) { four(n / 10000), four(n % 10000); }
    void leading(u32 n) {
        u64 digits = FOURS[n / 10000] | (u64)FOURS[n % 10000] << 32;
        int zeros = __builtin_ctzll((digits ^ 0x3030303030303030) | 1ull << 56) / 8;
        digits >>= 8 * zeros, memcpy(at, &digits, 8), at += 8 - zeros;
    }
    void number(u64 n, char after) {
        const u64 E8 = 100000000;
        if (n < E8) leading(n);
        else if (n < E8 * E8) leading(n / E8), eight(n % E8);
        else leading(n / E8 / E8), eight(n / E8 % E8), eight(n % E8);
        *at++ = after;
        if (at - text >= 1 << 16) flush();
    }
};

int main() {
    Input in;
    Output out;
    for (u64 left = in.number(); left; left--) {
        u64 a = in.number();
        out.number(a + in.number(), '\n');
    }
}
