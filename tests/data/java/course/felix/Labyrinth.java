import java.util.*;

public class Labyrinth
{
  static final char WALL = '#';

  public static void main(String[] argv)
  {
    boolean verbose = false;
    Scanner keyboard = new Scanner(System.in);
    List<char[]> lines = new ArrayList<>();
    while (keyboard.hasNextLine())
      lines.add(keyboard.nextLine().toCharArray());
    char[][] map = lines.toArray(new char[0][]);
    int w = map[0].length;
    int from = Search.locate(map, 'S');
    int to = Search.locate(map, 'E');
    int[] parent = Search.flood(map, from);
    if (0 > parent[to])
    {
      System.out.println("No way out, sorry!");
      return;
    }
    // walk backwards and drop breadcrumbs
    int moves = 1;
    int p = parent[to];
    while (p != from)
    {
      map[p / w][p % w] = '*';
      moves = moves + 1;
      p = parent[p];
    }
    for (char[] line : map)
    {
      String text = new String(line);
      System.out.println(text);
    }
    System.out.println("Moves needed: " + moves);
  }
}
