"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import sys


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


def make_graph(rows):
    graph = {}
    for i in range(len(rows)):
        for j in range(len(rows[i])):
            if rows[i][j] == "#":
                continue
            graph[(i, j)] = []
            # up and left are in the graph already
            for other in [(i - 1, j), (i, j - 1)]:
                if other in graph:
                    graph[(i, j)].append(other)
                    graph[other].append((i, j))
    return graph


def shortest_path(rows, start, end):
    graph = make_graph(rows)
    order = [start]
    distance = dict.fromkeys(graph)
    distance[start] = 0
    for node in order:
        new = [other for other in graph[node] if distance[other] is None]
        distance.update(dict.fromkeys(new, distance[node] + 1))
        order.extend(new)
    return distance[end]


def fill_dead_ends(rows):
    # only fills the last cell of each dead end, I could not get the rest to work
    graph = make_graph(rows)
    result = []
    for i in range(len(rows)):
        line = ""
        for j in range(len(rows[i])):
            lonely = rows[i][j] == "." and len(graph[(i, j)]) == 1
            line += "x" if lonely else rows[i][j]
        result.append(line)
    return result


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
