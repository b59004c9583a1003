/* The rules in C, on the same bitboards as the kernel (see eigen_widget/engine/kernel/geometry.py). */
#include <stdint.h>

#define BOARD 0x3F3F3F3F3F3FULL
#define HOLES_ON_C3 0x1F1F1B1F1FULL
#define C3 18
#define FULL 24
#define NOBODY (-1)
#define BIT(cell) (1ULL << (cell))
#define COUNT(word) __builtin_popcountll(word)
#define FOR_EACH(cell, word) \
    for (uint64_t left = (word), cell; left && (cell = __builtin_ctzll(left), 1); left &= left - 1)

typedef struct { uint64_t pieces[2], pegs[48]; } Board;
typedef struct { uint64_t pieces[2], covered; } Undo;

static inline uint64_t rotate(uint64_t word, int places) {
    return word << (places & 63) | word >> (-places & 63);
}

static inline uint64_t holes_at(int cell) { return rotate(HOLES_ON_C3, cell - C3); }

static inline uint64_t reach(const Board *board, int side) {
    uint64_t cells = 0;
    FOR_EACH(cell, board->pieces[side]) cells |= board->pegs[cell];
    return cells & BOARD;
}

static inline int most_pegs(const Board *board, int side) {
    int most = 0;
    FOR_EACH(cell, board->pieces[side])
        if (COUNT(board->pegs[cell]) > most) most = COUNT(board->pegs[cell]);
    return most;
}

static inline int has_room(const Board *board, int side) {
    FOR_EACH(cell, board->pieces[side])
        if (COUNT(board->pegs[cell]) < FULL) return 1;
    return 0;
}

static inline int winner(const Board *board, int actor) {
    int own = COUNT(board->pieces[actor]), other = COUNT(board->pieces[!actor]);
    if (other == 1) return actor;
    if (own == 1) return !actor;
    if (own == 2 && other == 2) {
        if (most_pegs(board, actor) == FULL) return actor;
        if (most_pegs(board, !actor) == FULL) return !actor;
    }
    return NOBODY;
}

static inline Undo make_move(Board *board, int side, int origin, int target) {
    Undo undo = {{board->pieces[0], board->pieces[1]}, board->pegs[target]};
    board->pegs[target] = rotate(board->pegs[origin], target - origin);
    board->pieces[side] = (board->pieces[side] & ~BIT(origin)) | BIT(target);
    board->pieces[!side] &= ~BIT(target);
    return undo;
}

static inline void unmake_move(Board *board, int origin, int target, Undo undo) {
    board->pegs[origin] = rotate(board->pegs[target], origin - target);
    board->pegs[target] = undo.covered;
    board->pieces[0] = undo.pieces[0];
    board->pieces[1] = undo.pieces[1];
}
