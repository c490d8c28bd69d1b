import java.util.*;

class Search
{
  static final int[][] DIRS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  static final int UNSEEN = -1;

  static int[] flood(char[][] map, int from)
  {
    int w = map[0].length;
    int[] parent = new int[map.length * w];
    Arrays.fill(parent, UNSEEN);
    parent[from] = from;
    int rounds = 0;
    Deque<Integer> todo = new ArrayDeque<>(List.of(from));
    while (todo.isEmpty() == false)
    {
      rounds++;
      int p = todo.removeFirst();
      for (int[] d : DIRS)
      {
        int y = p / w + d[0];
        int x = p % w + d[1];
        boolean outside = y < 0 || x < 0 || y >= map.length || x >= w;
        if (outside) continue;
        if (map[y][x] != Labyrinth.WALL && parent[y * w + x] < 0)
        {
          parent[y * w + x] = p;
          todo.addLast(y * w + x);
        }
      }
    }
    return parent;
  }

  static int locate(char[][] map, char symbol)
  {
    int y = 0;
    while (y < map.length)
    {
      int x = new String(map[y]).indexOf(symbol);
      if (x >= 0) return y * map[0].length + x;
      y += 1;
    }
    throw new IllegalArgumentException("maze has no " + symbol);
  }
}
