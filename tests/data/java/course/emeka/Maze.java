import java.nio.file.*;
import java.util.*;

public class Maze {
    static class Node implements Comparable<Node> {
        final int position, cost, guess;

        Node(int position, int cost, int guess) {
            this.position = position;
            this.cost = cost;
            this.guess = guess;
        }

        @Override
        public int compareTo(Node other) {
            return Integer.compare(cost + guess, other.cost + other.guess);
        }
    }

    /* A* over the text itself: line breaks act as walls. */
    static OptionalInt search(String plan) {
        int stride = plan.indexOf('\n') + 1, target = plan.indexOf('E');
        BitSet closed = new BitSet();
        PriorityQueue<Node> heap = new PriorityQueue<>();
        heap.offer(new Node(plan.indexOf('S'), 0, 0));
        for (Node node = heap.poll(); node != null; node = heap.poll()) {
            if (node.position == target) return OptionalInt.of(node.cost);
            closed.set(node.position);
            for (int offset : new int[] {-stride, stride, -1, 1}) {
                int p = node.position + offset;
                if (p >= 0 && p < plan.length() && !closed.get(p) && " .E".indexOf(plan.charAt(p)) != -1) {
                    int guess = Math.abs(p / stride - target / stride) + Math.abs(p % stride - target % stride);
                    heap.offer(new Node(p, node.cost + 1, guess));
                }
            }
        }
        return OptionalInt.empty();
    }

    public static void main(String[] args) throws Exception {
        search(Files.readString(Path.of(args[0])))
            .ifPresentOrElse(n -> System.out.println("Steps: " + n), () -> System.out.println("blocked"));
    }
}
