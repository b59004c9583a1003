/* A conventional alpha-beta player, for the engine to be measured against.
 *
 * Iterative deepening over whole turns, a principal-variation search with a transposition table,
 * late-move reductions and a capture search. It tries every move with pairs of the few best pegs by
 * tactical rules, and judges by material, pegs, mobility, loose pieces and the race.
 */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rules.h"

#define WIN 30000
#define TABLE_SIZE (1 << 18)
#define ROOT_PEGS 7
#define INNER_PEGS 4

/* Actions are origin << 6 | target, and 0 is none. */
typedef struct { int move, pegs[2]; } Turn;
typedef struct { int action, score; } Scored;
typedef struct { uint64_t key; Turn turn; short score; char depth, bound; } Entry;
enum { LOWER = 1, UPPER = 2 };

static Entry table[TABLE_SIZE];
static int history[2][4096];
static Turn root_turn;
static double deadline;
static int stopped, may_stop;
uint64_t nodes, depth_reached;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static uint64_t key_of(const Board *board, int side) {
    uint64_t key = board->pieces[0] * 0x9E3779B97F4A7C15ULL + side;
    FOR_EACH(cell, board->pieces[0] | board->pieces[1]) {
        key = (key ^ board->pegs[cell] ^ key >> 29) * 0xBF58476D1CE4E5B9ULL + cell;
        key ^= key >> 32;
    }
    return key;
}

static int evaluate(const Board *board, int mover) {
    uint64_t attacks[2] = {reach(board, 0), reach(board, 1)};
    int score = 0;
    for (int side = 0; side < 2; side++) {
        uint64_t own = board->pieces[side];
        int total = 2 * COUNT(attacks[side]) + 3 * COUNT(own & attacks[side]);
        total -= 12 * COUNT(own & attacks[!side] & ~attacks[side]);
        FOR_EACH(cell, own) {
            total += 100 + 2 * COUNT(board->pegs[cell]) + COUNT(holes_at(cell) & BOARD) / 4;
            total += 2 * COUNT(board->pegs[cell] & BOARD & ~own & ~attacks[!side]);
        }
        score += side == mover ? total : -total;
    }
    int lead = (FULL + 1 - most_pegs(board, !mover)) / 2 - (FULL + 1 - most_pegs(board, mover)) / 2;
    int captures_away = COUNT(board->pieces[0] | board->pieces[1]) - 4;
    return score + (60 * lead + (lead >= 0 ? 150 : -90)) / (1 + 2 * captures_away);
}

static void keep_best(Scored *best, int *count, int most, int action, int score) {
    int place = *count < most ? (*count)++ : most;
    for (; place > 0 && best[place - 1].score < score; place--)
        if (place < most) best[place] = best[place - 1];
    if (place < most) best[place] = (Scored){action, score};
}

static int best_pegs(const Board *board, int side, Scored *best, int most) {
    uint64_t own = board->pieces[side], other = board->pieces[!side];
    uint64_t guards = reach(board, side), threats = reach(board, !side);
    int count = 0, fullest = most_pegs(board, side), pieces = COUNT(own | other);
    FOR_EACH(origin, own) {
        int weight = COUNT(board->pegs[origin]);
        int base = weight < fullest ? 0 : pieces == 4 ? 70 : weight >= FULL - 2 ? 45 : 14 - pieces;
        int trapped = BIT(origin) & threats && !(board->pegs[origin] & BOARD & ~own & ~threats);
        FOR_EACH(target, holes_at(origin) & ~board->pegs[origin]) {
            uint64_t bit = BIT(target);
            int ahead = (((target - origin + C3) & 63) >> 3) - 2;
            int score = base + (side ? -ahead : ahead) * 2;
            if (bit & other) score += 40 + 25 * !(bit & threats) - 10 * !!(bit & guards);
            else if (bit & own) score += bit & threats ? (bit & guards ? 30 : 80) : 12 * !(bit & guards);
            else if (bit & BOARD) score += 8 + 5 * !(bit & guards) + (bit & threats ? 4 : 30 * trapped);
            keep_best(best, &count, most, origin << 6 | target, score);
        }
    }
    return count;
}

static void toggle_pegs(Board *board, const Turn *turn) {
    for (int i = 0; i < 2; i++)
        if (turn->pegs[i]) board->pegs[turn->pegs[i] >> 6] ^= BIT(turn->pegs[i] & 63);
}

static int list_moves(const Board *board, int side, uint64_t allowed, int hint, Scored *moves) {
    uint64_t threats = reach(board, !side);
    int count = 0;
    FOR_EACH(origin, board->pieces[side]) FOR_EACH(target, board->pegs[origin] & allowed) {
        int move = origin << 6 | target, score = history[side][move];
        if (BIT(target) & board->pieces[!side]) score = (1 << 28) + COUNT(board->pegs[target]);
        else if (BIT(target) & board->pieces[side]) score = -(1 << 28);
        else if (BIT(target) & threats) score -= 1 << 26;
        keep_best(moves, &count, 144, move, move == hint ? 1 << 30 : score);
    }
    if (!count && allowed == BOARD) moves[count++] = (Scored){0, 0};
    return count;
}

static int list_pairs(const Board *board, int side, int move, int width, Turn *turns) {
    Scored pegs[ROOT_PEGS];
    int count = 0, found = best_pegs(board, side, pegs, width);
    for (int second = 1; second < found; second++)
        for (int first = 0; first < second; first++)
            turns[count++] = (Turn){move, {pegs[first].action, pegs[second].action}};
    if (!count) turns[count++] = (Turn){move, {found ? pegs[0].action : 0, 0}};
    return count;
}

static int search(Board *board, int side, int depth, int ply, int alpha, int beta) {
    if ((++nodes & 1023) == 0 && may_stop && now() > deadline) stopped = 1;
    if (stopped) return 0;
    uint64_t other = board->pieces[!side], key = 0;
    if (ply && COUNT(other) == 2 && reach(board, side) & other) return WIN - ply;
    int best = -WIN, bound = UPPER, tried = 0;
    Turn hint = {-1, {0, 0}}, chosen = hint;
    if (depth <= 0) {
        best = evaluate(board, side);
        if (best >= beta) return best;
    } else {
        Entry *entry = &table[(key = key_of(board, side)) % TABLE_SIZE];
        if (entry->key == key) {
            hint = entry->turn;
            if (ply && entry->depth >= depth && entry->bound & (entry->score >= beta ? LOWER : UPPER))
                return entry->score;
        }
    }
    Scored moves[144];
    int move_count = list_moves(board, side, depth > 0 ? BOARD : other, hint.move, moves);
    for (int m = 0; m < move_count && best < beta; m++) {
        int move = moves[m].action, quiet = !(BIT(move & 63) & other), count = 1;
        Undo undo = {{0, 0}, 0};
        if (move) undo = make_move(board, side, move >> 6, move & 63);
        Turn turns[ROOT_PEGS * ROOT_PEGS] = {{move, {0, 0}}};
        if (winner(board, side) == NOBODY) {
            int width = !ply ? ROOT_PEGS : depth > 1 ? INNER_PEGS : depth > 0 ? 3 : 2;
            count = move == hint.move;
            turns[0] = hint;
            count += list_pairs(board, side, move, width, turns + count);
        }
        for (int t = 0; t < count && best < beta; t++) {
            toggle_pegs(board, &turns[t]);
            int victor = winner(board, side), floor = best > alpha ? best : alpha, score;
            if (victor != NOBODY) {
                score = victor == side ? WIN - ply : ply + 1 - WIN;
            } else {
                int reduction = depth >= 3 && ((quiet && m >= 4) || t >= 3);
                score = floor + 1;
                if (tried) score = -search(board, !side, depth - 1 - reduction, ply + 1, -floor - 1, -floor);
                if (score > floor && (!tried || reduction || score < beta))
                    score = -search(board, !side, depth - 1, ply + 1, -beta, -floor);
            }
            toggle_pegs(board, &turns[t]);
            tried++;
            if (stopped || score <= best) continue;
            best = score;
            if (score > alpha) chosen = turns[t], bound = score >= beta ? LOWER : LOWER | UPPER;
            if (!ply) root_turn = turns[t];
        }
        if (move) unmake_move(board, move >> 6, move & 63, undo);
        if (stopped) return 0;
        if (best >= beta && depth > 0) history[side][move] += depth * depth;
    }
    if (depth > 0) table[key % TABLE_SIZE] = (Entry){key, chosen, best, depth, bound};
    return best;
}

/* Think for some seconds of this thread's CPU time. */
Turn choose_turn(Board *board, int side, double seconds) {
    deadline = now() + seconds;
    memset(history, 0, sizeof history);
    nodes = stopped = may_stop = 0;
    for (int depth = 1; depth < 30; depth++) {
        int score = search(board, side, depth, 0, -WIN - 1, WIN + 1);
        if (stopped) break;
        depth_reached = depth;
        may_stop = 1;
        if (abs(score) > WIN - 100) break;
    }
    return root_turn;
}
