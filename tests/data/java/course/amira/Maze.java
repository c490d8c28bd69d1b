import java.util.*;

/** Reads a maze and prints the shortest way from S to E. */
public class Maze {
    private static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<char[]> rows = new ArrayList<>();
        while (in.hasNextLine()) {
            rows.add(in.nextLine().toCharArray());
        }
        char[][] grid = rows.toArray(new char[0][]);
        int width = grid[0].length;
        int start = find(grid, 'S');
        int exit = find(grid, 'E');
        int[] cameFrom = explore(grid, start);
        if (cameFrom[exit] < 0) {
            System.out.println("No way out, sorry!");
            return;
        }
        // walk backwards and drop breadcrumbs
        int length = 1;
        for (int cell = cameFrom[exit]; cell != start; cell = cameFrom[cell]) {
            grid[cell / width][cell % width] = '*';
            length++;
        }
        for (char[] row : grid) {
            System.out.println(new String(row));
        }
        System.out.println("Steps: " + length);
    }

    static int find(char[][] grid, char mark) {
        for (int r = 0; r < grid.length; r++) {
            int column = new String(grid[r]).indexOf(mark);
            if (column >= 0) {
                return r * grid[0].length + column;
            }
        }
        throw new IllegalArgumentException("maze has no " + mark);
    }

    static int[] explore(char[][] grid, int start) {
        int width = grid[0].length;
        int[] cameFrom = new int[grid.length * width];
        Arrays.fill(cameFrom, -1);
        cameFrom[start] = start;
        Deque<Integer> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            int cell = frontier.removeFirst();
            for (int[] step : STEPS) {
                int r = cell / width + step[0];
                int c = cell % width + step[1];
                if (r < 0 || c < 0 || r >= grid.length || c >= width) {
                    continue;
                }
                if (grid[r][c] != '#' && cameFrom[r * width + c] < 0) {
                    cameFrom[r * width + c] = cell;
                    frontier.addLast(r * width + c);
                }
            }
        }
        return cameFrom;
    }
}
