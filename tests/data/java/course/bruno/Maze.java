import java.io.*;
import java.util.*;

public class Maze {
    record Point(int x, int y) {
        List<Point> around() {
            return List.of(new Point(x + 1, y), new Point(x - 1, y), new Point(x, y + 1), new Point(x, y - 1));
        }
    }

    public static void main(String[] args) throws IOException {
        List<String> text = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        Set<Point> open = new HashSet<>();
        Map<Character, Point> marks = new HashMap<>();
        for (int y = 0; y < text.size(); y++) {
            for (int x = 0; x < text.get(y).length(); x++) {
                char ch = text.get(y).charAt(x);
                marks.put(ch, new Point(x, y));
                if (ch != '#') open.add(new Point(x, y));
            }
        }
        // Grow one ring at a time; a cell leaves `open` once it is reached.
        Set<Point> ring = Set.of(marks.get('S'));
        int distance = 0;
        while (!ring.isEmpty() && !ring.contains(marks.get('E'))) {
            open.removeAll(ring);
            Set<Point> next = new HashSet<>();
            ring.forEach(point -> next.addAll(point.around()));
            next.retainAll(open);
            ring = next;
            distance++;
        }
        System.out.println(ring.isEmpty() ? "unreachable" : "Steps: " + distance);
    }
}
