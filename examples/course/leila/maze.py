"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import sys


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


class Walker:
    """Tries every route and remembers the best one."""

    def __init__(self, rows, end):
        self.rows = rows
        self.end = end
        self.trail = []
        self.record = None

    def blocked(self, spot):
        if min(spot) < 0 or spot in self.trail:
            return True
        try:
            return self.rows[spot[0]][spot[1]] == "#"
        except IndexError:
            return True

    def go(self, spot):
        too_long = self.record is not None and len(self.trail) >= self.record
        if too_long or self.blocked(spot):
            return
        if spot == self.end:
            self.record = len(self.trail)
            return
        self.trail.append(spot)
        for change in (-1, 1):
            self.go((spot[0] + change, spot[1]))
            self.go((spot[0], spot[1] + change))
        self.trail.pop()


def shortest_path(rows, start, end):
    walker = Walker(rows, end)
    walker.go(start)
    return walker.record


def fill_dead_ends(rows):
    size = len(rows[0]) + 2
    board = list("#" * size + "".join(line.center(size, "#") for line in rows) + "#" * size)
    moves = (-size, -1, 1, size)
    doors = [0] * len(board)
    for k in range(size, len(board) - size):
        if board[k] != "#":
            for move in moves:
                doors[k + move] += 1
    todo = [k for k, n in enumerate(doors) if n <= 1 and board[k] == "."]
    while todo:
        spot = todo.pop()
        board[spot] = "x"
        for move in moves:
            doors[spot + move] -= 1
            if doors[spot + move] == 1 and board[spot + move] == ".":
                todo.append(spot + move)
    joined = "".join(board)
    return [joined[k + 1 : k + size - 1] for k in range(size, len(joined) - size, size)]


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
