import java.util.Scanner;

public class Main {
    static final int FAR = 1_000_000;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int[][] dist = new int[102][102];
        boolean[][] wall = new boolean[102][102];
        int h = 0, w = 0, ex = 0, ey = 0;
        for (int[] line : dist) java.util.Arrays.fill(line, FAR);
        while (sc.hasNext()) {
            String s = sc.next();
            h++;
            w = s.length();
            for (int j = 1; j <= w; j++) {
                switch (s.charAt(j - 1)) {
                    case '#' -> wall[h][j] = true;
                    case 'S' -> dist[h][j] = 0;
                    case 'E' -> { ey = h; ex = j; }
                    default -> { }
                }
            }
        }
        // Relax every cell until nothing improves.
        boolean changed;
        do {
            changed = false;
            for (int i = 1; i <= h; i++) {
                for (int j = 1; j <= w; j++) {
                    int vertical = Math.min(dist[i - 1][j], dist[i + 1][j]);
                    int via = 1 + Math.min(vertical, Math.min(dist[i][j - 1], dist[i][j + 1]));
                    if (!wall[i][j] && via < dist[i][j]) {
                        dist[i][j] = via;
                        changed = true;
                    }
                }
            }
        } while (changed);
        System.out.println(dist[ey][ex] >= FAR ? "trapped" : dist[ey][ex] + " steps");
    }
}
