/* Perft in plain C, as the baseline for the kernel's. It makes every action, the last included. */
#include "rules.h"

/* Games that end on a last action. Counting them keeps the compiler from skipping that action. */
uint64_t endings;

static uint64_t count(Board *board, int side, int pegs_due, int depth);

static inline uint64_t after_action(Board *board, int side, int pegs_due, int depth) {
    int over = winner(board, side) != NOBODY;
    if (depth == 1) {
        endings += over;
        return 1;
    }
    if (over) return 0;
    if (pegs_due && has_room(board, side)) return count(board, side, pegs_due, depth - 1);
    return count(board, !side, 0, depth - 1);
}

static uint64_t count(Board *board, int side, int pegs_due, int depth) {
    uint64_t total = 0;
    if (!pegs_due && !reach(board, side)) return after_action(board, side, 2, depth);
    FOR_EACH(origin, board->pieces[side]) {
        uint64_t pegs = board->pegs[origin];
        if (pegs_due) {
            FOR_EACH(target, holes_at(origin) & ~pegs) {
                board->pegs[origin] = pegs | BIT(target);
                total += after_action(board, side, pegs_due - 1, depth);
                board->pegs[origin] = pegs;
            }
        } else {
            FOR_EACH(target, pegs & BOARD) {
                Undo undo = make_move(board, side, origin, target);
                total += after_action(board, side, 2, depth);
                unmake_move(board, origin, target, undo);
            }
        }
    }
    return total;
}

uint64_t perft(Board *board, int side, int pegs_due, int depth) {
    return count(board, side, pegs_due, depth);
}
