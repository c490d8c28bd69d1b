"""Homework 3: mazes. Java or Python, as you like. Usage: python maze.py < maze.txt"""

import heapq
import sys


def read_maze(lines):
    """Returns the rows of the maze, and the cells of S and E as (row, column)."""
    rows = [line.rstrip("\n") for line in lines if line.strip()]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("all rows must have the same length")
    cells = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return rows, cells["S"], cells["E"]


def shortest_path(rows, start, end):
    # A*, with the Manhattan distance as the estimate
    height, width = len(rows), len(rows[0])
    cost = {start: 0}
    heap = [(0, start)]
    while heap and heap[0][1] != end:
        y, x = heapq.heappop(heap)[1]
        for dy, dx in zip((0, 0, 1, -1), (1, -1, 0, 0), strict=True):
            ny, nx = y + dy, x + dx
            if ny not in range(height) or nx not in range(width) or rows[ny][nx] == "#":
                continue
            if cost[y, x] + 1 < cost.get((ny, nx), height * width):
                cost[ny, nx] = cost[y, x] + 1
                estimate = abs(end[0] - ny) + abs(end[1] - nx)
                heapq.heappush(heap, (cost[ny, nx] + estimate, (ny, nx)))
    return cost.get(end)


def fill_dead_ends(rows):
    # pad with walls so that i - stride can't fall off the edge
    stride = len(rows[0]) + 2
    flat = list("#" * stride + "".join(row.center(stride, "#") for row in rows) + "#" * stride)
    offsets = (-stride, -1, 1, stride)
    exits = [0] * len(flat)
    for i in range(stride, len(flat) - stride):
        if flat[i] != "#":
            for offset in offsets:
                exits[i + offset] += 1
    tips = [i for i, count in enumerate(exits) if count <= 1 and flat[i] == "."]
    while tips:
        tip = tips.pop()
        flat[tip] = "x"
        for offset in offsets:
            exits[tip + offset] -= 1
            if exits[tip + offset] == 1 and flat[tip + offset] == ".":
                tips.append(tip + offset)
    text = "".join(flat)
    return [text[i + 1 : i + stride - 1] for i in range(stride, len(text) - stride, stride)]


def main():
    rows, start, end = read_maze(sys.stdin)
    steps = shortest_path(rows, start, end)
    print("No way out" if steps is None else f"Steps: {steps}")
    print("\n".join(fill_dead_ends(rows)))


if __name__ == "__main__":
    main()
