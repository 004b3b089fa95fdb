"""Playing many games through the tree with numba (the extra `fast`). The games are those of `games.play`."""

from typing import Any

import numba
import numpy as np

from trucha_dsl.analysis.games import Tally, room_for_leaves
from trucha_dsl.engine.seeds import GAMMA, MIX_1, MIX_2, Stream
from trucha_dsl.explore import nodes
from trucha_dsl.explore.lanes import Array
from trucha_dsl.explore.nodes import BASE, KIND, LOW, MISSING, SIZE, A, B, C, D
from trucha_dsl.explore.tree import Tree

_GAME, _NODE, _ANSWER, _CALLER, _MOVER, _TURNS, _THROWS = range(7)
_DONE, _NO_BRANCH, _UNLISTED = range(3)


def play(tree: Tree, streams: Array, max_throws: int) -> Tally:
    streams, start, turned = streams.copy(), np.array(tree.slots.start), tree.slots.turned[:-1]
    cells, visits, results = start.copy(), np.zeros(0, np.int64), np.zeros((3, len(streams)), np.int64)
    place = np.zeros(7, np.int64)
    place[_NODE] = tree.first
    while True:
        table, visits = tree.table, room_for_leaves(tree, visits)
        tables = (table.columns, table.edges, tree.lotteries.tickets, turned, start, tree.first)
        why = _kernel(*tables, max_throws, streams, cells, place, visits, results)
        if why == _DONE:
            return Tally.of(tree, results, visits)
        game, node, answer, _, mover = place[:5].tolist()
        row = cells[turned[mover]].tolist()
        if why == _NO_BRANCH and tree.grow(node, answer, row):
            place[_NODE] = table.child(node, answer)
        else:
            stream = Stream(int(streams[game]))
            place[_NODE] = tree.finish(node, answer if why == _NO_BRANCH else None, row, stream)
            cells[turned[mover]], streams[game] = row, stream.state


def _walk(
    columns: Array, edges: Array, tickets: Array, turned: Array, start: Array, first: int, max_throws: int,
    streams: Array, cells: Array, place: Array, visits: Array, results: Array,
) -> int:  # fmt: skip
    """Plays until the games run out or the tree does. `cells` is by seat; `turned[mover]` finds a slot in it."""
    players = len(turned)
    game, node, answer, caller, mover, turns, throws = place
    why = _DONE
    while game < len(streams):
        kind, a, answer = columns[KIND, node], columns[A, node], 0
        if kind == nodes.READ:
            answer = cells[turned[mover, a]]
        elif kind == nodes.PUT:
            cells[turned[mover, a]] = columns[B, node]
        elif kind == nodes.END:
            visits[a] += 1
            passes, ending = columns[B, node], columns[C, node]
            turns += passes > 0
            throws += columns[D, node]
            if ending == nodes.GOES_ON and throws < max_throws:
                mover += passes
                mover -= players * (mover >= players)
            else:
                ending = (
                    players + nodes.ENDLESS
                    if ending < 0
                    else (ending + mover) % players
                    if ending < players
                    else ending
                )
                results[0, game], results[1, game], results[2, game] = ending, turns, throws
                game, mover, turns, throws = game + 1, 0, 0, 0
                for slot in range(len(start)):
                    cells[slot] = start[slot]
            node = first
            continue
        elif kind == nodes.WHERE:
            seats, seat = columns[B, node], 0
            while seats >> seat:
                value = cells[turned[mover, a + seat]]
                answer |= (seats >> seat & (columns[C, node] <= value) & (value <= columns[D, node])) << seat
                seat += 1
        elif kind == nodes.CHANCE:
            if columns[C, node] == 0:
                why = _UNLISTED
                break
            streams[game] += np.uint64(GAMMA)
            mixed = (streams[game] ^ streams[game] >> np.uint64(30)) * np.uint64(MIX_1)
            mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(MIX_2)
            drawn = np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(20))
            answer = tickets[columns[B, node] + (drawn * columns[C, node] >> 44)]
        elif kind == nodes.ADD:
            cell = turned[mover, a]
            cells[cell] = min(max(cells[cell] + columns[B, node], columns[C, node]), columns[D, node])
        elif kind == nodes.BEST:
            best = -(1 << 62)
            for seat in range(players):
                score = cells[turned[mover, a + seat]] * columns[C, node]
                if columns[B, node] >> seat & 1 and score > best:
                    best, answer = score, seat
        elif kind == nodes.CALL:
            caller, node = node, a
        elif kind == nodes.RETURN:
            node = caller
        offset = answer - columns[LOW, node]
        child = edges[columns[BASE, node] + offset] if 0 <= offset < columns[SIZE, node] else MISSING
        if child == MISSING:
            why = _NO_BRANCH
            break
        node = child
    place[:] = (game, node, answer, caller, mover, turns, throws)
    return why


# numba's cache does not notice a change in another file: after one in nodes.py or seeds.py, touch this.
_kernel: Any
try:
    _kernel = numba.njit(cache=True)(_walk)
except RuntimeError:  # nowhere to keep the cache
    _kernel = numba.njit(_walk)
