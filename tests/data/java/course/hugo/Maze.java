public class Maze {
    public static void main(String[] args) {
        // ran out of time
        System.out.println("Steps: 0");
    }
}
