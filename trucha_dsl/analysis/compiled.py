"""Playing many games through the tree with numba (the extra `fast`). The games are those of `games.play`.

As in `tracing.batch`, lanes wait in a pool for each kind of node, and one short loop serves a whole pool. That
leaves the processor few branches to guess, and several lanes to work on at once.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from trucha_dsl.analysis.games import Tally, room_for_leaves
from trucha_dsl.engine.seeds import GAMMA, MIX_1, MIX_2, Stream
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.nodes import BASE, KIND, LOW, MISSING, SIZE, A, B, C, D
from trucha_dsl.tracing.tree import Tree

_LANES = 256
_LOST = nodes.END + 1  # the pool of lanes that need the interpreter
_NODE, _ANSWER, _GAME, _CALLER, _MOVER, _TURNS, _THROWS = range(7)  # the columns of `lanes`
_at = np.uint64  # an unsigned index spares numba its test for a negative one


def play(tree: Tree, streams: Array, max_throws: int) -> Tally:
    streams, start, turned = streams.copy(), np.array(tree.slots.start), tree.slots.turned[:-1].astype(np.uint32)
    count, table = min(len(streams), _LANES), tree.table
    cells, lanes = np.tile(start, (count, 1)), np.zeros((count, 8), np.int64)
    lanes[:, _GAME], lanes[:, _NODE] = range(count), tree.first
    pools, sizes = np.zeros((_LOST + 1, count), np.uint32), np.zeros(_LOST + 1, np.uint32)
    pools[_LOST], sizes[_LOST] = range(count), count
    begun, visits, results = count, np.zeros(0, np.int64), np.zeros((3, len(streams)), np.int64)
    while sizes[_LOST]:
        visits = room_for_leaves(tree, visits)
        tables = (table.rows, table.edges, tree.distributions.tickets, turned, start, tree.first, max_throws)
        begun = _walk(*tables, streams, begun, cells, lanes, pools, sizes, visits, results)
        for lane in pools[_LOST, : sizes[_LOST]].tolist():
            node, answer, game, _, mover = lanes[lane, :5].tolist()
            row = cells[lane, turned[mover]].tolist()
            is_listed = table.kinds[node] != nodes.CHANCE or table.rows[node, C]
            if is_listed and (table.child(node, answer) or tree.grow(node, answer, row)):
                lanes[lane, _NODE] = table.child(node, answer)
            else:
                stream = Stream(int(streams[game]))
                lanes[lane, _NODE] = tree.finish(node, answer if is_listed else None, row, stream)
                cells[lane, turned[mover]], streams[game] = row, stream.state
    return Tally.of(tree, results, visits)


def _compiled(function: Callable[..., Any]) -> Any:
    # numba's cache does not notice a change in another file: after one in nodes.py or seeds.py, touch this one.
    try:
        return numba.njit(cache=True)(function)
    except RuntimeError:  # nowhere to keep the cache
        return numba.njit(function)


@_compiled
def _walk(
    rows: Array, edges: Array, tickets: Array, turned: Array, start: Array, first: int, max_throws: int,
    streams: Array, begun: int, cells: Array, lanes: Array, pools: Array, sizes: Array, visits: Array, results: Array,
) -> int:  # fmt: skip
    """Plays until the games run out or a lane is lost; returns how many games have begun."""
    kind = _LOST
    while True:
        pool, sizes[kind] = pools[kind, : sizes[kind]], 0
        if kind == nodes.END:
            playing, begun = _end(
                pool, rows, lanes, len(turned), first, max_throws, cells, start, begun, visits, results
            )
            _send(pool[:playing], rows, lanes, pools, sizes)
        elif kind in (nodes.CALL, _LOST):
            for lane in pool[: len(pool) * (kind == nodes.CALL)]:
                lanes[lane, _CALLER], lanes[lane, _NODE] = lanes[lane, _NODE], rows[lanes[lane, _NODE], A]
            _send(pool, rows, lanes, pools, sizes)
        else:
            if kind == nodes.CHANCE:
                _draw(pool, rows, lanes, tickets, streams)
            else:
                _answer(kind, pool, rows, lanes, turned, cells)
            _follow(pool, rows, edges, lanes, pools, sizes)
        kind = int(sizes[:_LOST].argmax())
        if sizes[_LOST] or not sizes[kind]:
            return begun


@_compiled
def _send(pool: Array, rows: Array, lanes: Array, pools: Array, sizes: Array) -> None:
    for lane in pool:
        kind = _at(rows[_at(lanes[lane, _NODE]), KIND])
        pools[kind, sizes[kind]] = lane
        sizes[kind] += 1


@_compiled
def _follow(pool: Array, rows: Array, edges: Array, lanes: Array, pools: Array, sizes: Array) -> None:
    for lane in pool:
        node, kind = _at(lanes[lane, _NODE]), _at(_LOST)
        child = edges[_at(rows[node, BASE]) + min(_at(lanes[lane, _ANSWER] - rows[node, LOW]), _at(rows[node, SIZE]))]
        if child != MISSING:
            lanes[lane, _NODE], kind = child, _at(rows[_at(child), KIND])
        pools[kind, sizes[kind]] = lane
        sizes[kind] += 1


@_compiled
def _answer(kind: int, pool: Array, rows: Array, lanes: Array, turned: Array, cells: Array) -> None:
    """`cells` is by seat; `turned[mover]` finds a slot in it."""
    if kind == nodes.READ:
        for lane in pool:
            slot = _at(rows[_at(lanes[lane, _NODE]), A])
            lanes[lane, _ANSWER] = cells[lane, turned[_at(lanes[lane, _MOVER]), slot]]
        return
    for lane in pool:
        node, mover, answer = _at(lanes[lane, _NODE]), _at(lanes[lane, _MOVER]), 0
        slot, b, c, d = _at(rows[node, A]), rows[node, B], rows[node, C], rows[node, D]
        if kind == nodes.PUT:
            cells[lane, turned[mover, slot]] = b
        elif kind == nodes.WHERE:
            seat = 0
            while b >> seat:
                value = cells[lane, turned[mover, slot + _at(seat)]]
                answer, seat = answer | ((c <= value) & (value <= d)) << seat, seat + 1
            answer &= b
        elif kind == nodes.ADD:
            cells[lane, turned[mover, slot]] = min(max(cells[lane, turned[mover, slot]] + b, c), d)
        elif kind == nodes.BEST:
            best = -(1 << 62)
            for seat in range(len(turned)):
                score = cells[lane, turned[mover, slot + _at(seat)]] * c
                if b >> seat & 1 and score > best:
                    best, answer = score, seat
        elif kind == nodes.RETURN:
            lanes[lane, _NODE] = lanes[lane, _CALLER]
        lanes[lane, _ANSWER] = answer


@_compiled
def _draw(pool: Array, rows: Array, lanes: Array, tickets: Array, streams: Array) -> None:
    """A chance with too many outcomes to list has no children, so its lane is lost."""
    for lane in pool:
        node, game = _at(lanes[lane, _NODE]), _at(lanes[lane, _GAME])
        if rows[node, C]:
            mixed = streams[game] = streams[game] + np.uint64(GAMMA)
            mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(MIX_1)
            mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(MIX_2)
            drawn = np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(20))
            lanes[lane, _ANSWER] = tickets[_at(rows[node, B] + (drawn * rows[node, C] >> 44))]


@_compiled
def _end(
    pool: Array, rows: Array, lanes: Array, players: int, first: int, max_throws: int, cells: Array, start: Array,
    begun: int, visits: Array, results: Array,
) -> tuple[int, int]:  # fmt: skip
    """Keeps at the front of the pool the lanes that play on; returns their number, and the games begun."""
    playing = 0
    for lane in pool:
        node, mover = _at(lanes[lane, _NODE]), lanes[lane, _MOVER]
        passes, ending = rows[node, B], rows[node, C]
        visits[_at(rows[node, A])] += 1
        lanes[lane, _NODE], lanes[lane, _MOVER] = first, mover + passes - players * (mover + passes >= players)
        lanes[lane, _TURNS] += passes > 0
        lanes[lane, _THROWS] += rows[node, D]
        if ending != nodes.GOES_ON or lanes[lane, _THROWS] >= max_throws:
            if ending < players:
                ending = players + nodes.ENDLESS if ending == nodes.GOES_ON else (ending + mover) % players
            game = lanes[lane, _GAME]
            results[0, game], results[1, game], results[2, game] = ending, lanes[lane, _TURNS], lanes[lane, _THROWS]
            if begun == results.shape[1]:
                continue
            lanes[lane, _GAME], begun = begun, begun + 1
            lanes[lane, _MOVER] = lanes[lane, _TURNS] = lanes[lane, _THROWS] = 0
            for slot in range(len(start)):
                cells[lane, slot] = start[slot]
        pool[_at(playing)] = lane
        playing += 1
    return playing, begun
