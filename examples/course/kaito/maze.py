"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import sys


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


def floor(rows, marks):
    """Cells as complex numbers, so a step is just + 1 or + 1j."""
    return {complex(x, y) for y in range(len(rows)) for x in range(len(rows[y])) if rows[y][x] in marks}


def grow(cells):
    return {z + 1j**turn for z in cells for turn in range(4)}


def shortest_path(rows, start, end):
    walkable = floor(rows, ".SE")
    reached = floor(rows, "S")
    for steps in range(len(walkable)):
        if reached >= floor(rows, "E"):
            return steps
        reached |= grow(reached) & walkable
    return None


def fill_dead_ends(rows):
    keep = floor(rows, ".SE")
    while dead := {z for z in keep - floor(rows, "SE") if len(grow({z}) & keep) <= 1}:
        keep -= dead
    picture = list(map(list, rows))
    for z in floor(rows, ".") - keep:
        picture[int(z.imag)][int(z.real)] = "x"
    return list(map("".join, picture))


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
