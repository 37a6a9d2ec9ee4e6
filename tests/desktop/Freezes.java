import javax.swing.*;

/** A Swing window. A first line on stdin shows it, and a second stops its event thread. */
public class Freezes {
  public static void main(String[] args) throws Exception {
    var input = new java.util.Scanner(System.in);
    input.nextLine();
    SwingUtilities.invokeAndWait(() -> {
      var frame = new JFrame("Swing");
      frame.add(new JButton("Ready"));
      frame.setBounds(400, 0, 200, 100);
      frame.setVisible(true);
    });
    input.nextLine();
    SwingUtilities.invokeAndWait(() -> {
      System.out.println("frozen");
      while (true) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
    });
  }
}
