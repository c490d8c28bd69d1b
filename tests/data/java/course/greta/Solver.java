import java.util.Scanner;

public class Solver {
	private final String[] maze;
	private final int[][] shortest;

	Solver(String[] maze) {
		this.maze = maze;
		this.shortest = new int[maze.length][maze[0].length()];
	}

	// depth first, but give up when we were here before with fewer steps
	void walk(int row, int col, int steps) {
		if (row == -1 || row == maze.length) return;
		if (col == -1 || col == maze[row].length()) return;
		if (maze[row].charAt(col) == '#') return;
		if (shortest[row][col] != 0 && shortest[row][col] <= steps) return;
		shortest[row][col] = steps;
		walk(row - 1, col, steps + 1);
		walk(row + 1, col, steps + 1);
		walk(row, col - 1, steps + 1);
		walk(row, col + 1, steps + 1);
	}

	int solve() {
		int endRow = 0;
		for (int i = 0; i < maze.length; i++) {
			if (maze[i].contains("S")) walk(i, maze[i].indexOf("S"), 1);
			if (maze[i].contains("E")) endRow = i;
		}
		return shortest[endRow][maze[endRow].indexOf("E")] - 1;
	}

	public static void main(String[] args) {
		String all = new Scanner(System.in).useDelimiter("\\A").next();
		int result = new Solver(all.split("\n")).solve();
		if (result == -1) {
			System.out.println("There is no path.");
		} else {
			System.out.printf("The shortest path has %d steps.%n", result);
		}
	}
}
