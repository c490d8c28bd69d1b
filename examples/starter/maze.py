"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import sys


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


def shortest_path(rows, start, end):
    """Part 1: return the number of steps from start to end, or None."""
    raise NotImplementedError


def fill_dead_ends(rows):
    """Part 2: return the rows with every dead end filled with x."""
    raise NotImplementedError


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
