import java.util.Scanner;

public class MazeSolver {
    private final String[] maze;
    private final int[][] best;

    MazeSolver(String[] maze) {
        this.maze = maze;
        this.best = new int[maze.length][maze[0].length()];
    }

    // depth first, but give up when we were here before with fewer steps
    void visit(int row, int col, int steps) {
        if (row == -1 || row == maze.length) return;
        if (col == -1 || col == maze[row].length()) return;
        if (maze[row].charAt(col) == '#') return;
        if (best[row][col] != 0 && best[row][col] <= steps) return;
        best[row][col] = steps;
        visit(row - 1, col, steps + 1);
        visit(row + 1, col, steps + 1);
        visit(row, col - 1, steps + 1);
        visit(row, col + 1, steps + 1);
    }

    int solve() {
        int goalRow = 0;
        for (int i = 0; i < maze.length; i++) {
            if (maze[i].contains("S")) visit(i, maze[i].indexOf("S"), 1);
            if (maze[i].contains("E")) goalRow = i;
        }
        return best[goalRow][maze[goalRow].indexOf("E")] - 1;
    }

    public static void main(String[] args) {
        String all = new Scanner(System.in).useDelimiter("\\A").next();
        int answer = new MazeSolver(all.split("\n")).solve();
        if (answer == -1) {
            System.out.println("There is no path.");
        } else {
            System.out.printf("The shortest path has %d steps.%n", answer);
        }
    }
}
