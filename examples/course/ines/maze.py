"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import sys
from collections import deque


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


def is_free(rows, r, c):
    return 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] not in "#x"


def free_neighbours(rows, r, c):
    return [p for p in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if is_free(rows, *p)]


def shortest_path(rows, start, end):
    queue = deque([(start, 0)])
    seen = {start}
    while queue:
        here, steps = queue.popleft()
        if here == end:
            return steps
        for there in free_neighbours(rows, *here):
            if there not in seen:
                seen.add(there)
                queue.append((there, steps + 1))
    return None


def fill_dead_ends(rows):
    # Fill one, then start over. Slow, but the mazes are small.
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            if mark == "." and len(free_neighbours(rows, r, c)) < 2:
                return fill_dead_ends([*rows[:r], row[:c] + "x" + row[c + 1 :], *rows[r + 1 :]])
    return rows


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
