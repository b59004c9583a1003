"""Searches as students write them."""

import math
import random

import eigen_widget as ew

TRAP = ew.Position.parse("c2:N+NNE e1:N a1:N b1:N / d4:S d5:S a6:S f6:S / dark move")


def candidates(position):
    for move in position.legal_actions():
        turn, after = [move], position.play(move)
        while after.side == position.side and not after.winner:
            legal = after.legal_actions()
            turn.append(legal[len(legal) * 2 // 5])
            after = after.play(turn[-1])
        yield turn


def material(position, side):
    if position.winner:
        return 100 if position.winner == side else -100
    return len(position.pieces(side)) - len(position.pieces(side.opponent))


def negamax(position, side, depth):
    if depth == 0 or position.winner:
        return material(position, side)
    return max(-negamax(position.play(t), side.opponent, depth - 1) for t in candidates(position))


def alpha_beta(position, side, depth, alpha=-100, beta=100, log=None):
    if depth == 0 or position.winner:
        return material(position, side)
    turns = list(candidates(position))
    for count, turn in enumerate(turns, 1):
        value = -alpha_beta(position.play(turn), side.opponent, depth - 1, -beta, -alpha, log)
        alpha = max(alpha, value)
        if alpha >= beta:
            if log is not None:
                log.append((str(position), len(turns) - count))
            break
    return alpha


class Textbook:
    """Two functions that call each other, and return a turn with each value."""

    def __init__(self, side):
        self.side, self.log = side, []

    def max_value(self, state, depth, alpha=-math.inf, beta=math.inf):
        if depth == 0 or state.winner:
            return None, material(state, self.side)
        best = None, -math.inf
        for turn in candidates(state):
            value = self.min_value(state.play(turn), depth - 1, alpha, beta)[1]
            best = max(best, (turn, value), key=lambda pair: pair[1])
            if value >= beta:
                self.log.append(str(state))
                break
            alpha = max(alpha, value)
        return best

    def min_value(self, state, depth, alpha=-math.inf, beta=math.inf):
        if depth == 0 or state.winner:
            return None, material(state, self.side)
        best = None, math.inf
        for turn in candidates(state):
            value = self.max_value(state.play(turn), depth - 1, alpha, beta)[1]
            best = min(best, (turn, value), key=lambda pair: pair[1])
            if value <= alpha:
                self.log.append(str(state))
                break
            beta = min(beta, value)
        return best


class Node:
    def __init__(self, position, parent=None):
        self.position, self.parent, self.children, self.visits, self.wins = (
            position,
            parent,
            [],
            0,
            0,
        )
        self.untried = list(candidates(position))

    def promise(self):
        return self.wins / self.visits + math.sqrt(math.log(self.parent.visits) / self.visits / 2)


def monte_carlo(tree, playouts):
    """UCT, with a noisy count of the pieces in place of playing to the end."""
    root, dice = Node(tree.position), random.Random(0)
    for _ in range(playouts):
        node = root
        while node.children and not node.untried:
            node = max(node.children, key=Node.promise)
        if node.untried:
            node.children.append(Node(node.position.play(node.untried.pop()), node))
            node = node.children[-1]
        winner = "dark" if material(node.position, ew.Side.DARK) + dice.gauss() > 0 else "light"
        tree.visit(node, winner)
        while node:
            node.visits += 1
            node.wins += winner == (node.parent or node).position.side
            node = node.parent
    return root
