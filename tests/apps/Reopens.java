import java.awt.FlowLayout;
import javax.swing.*;

/** A Swing window whose dialog is disposed of and shown again. The dialog has its title, and nearly its size. */
public class Reopens {
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      var frame = new JFrame("Awkward");
      var dialog = new JDialog(frame, "Awkward", true);
      var status = new JLabel("Ready");
      var name = new JTextField(12);
      var ask = new JButton("Ask");
      var done = new JButton("Done");
      ask.addActionListener(event -> dialog.setVisible(true));
      done.addActionListener(event -> {
        status.setText("Hello " + name.getText());
        dialog.dispose();
      });
      dialog.setLayout(new FlowLayout());
      dialog.add(new JLabel("Name:"));
      dialog.add(name);
      dialog.add(done);
      dialog.setBounds(40, 60, 340, 140);
      frame.setLayout(new FlowLayout());
      frame.add(ask);
      frame.add(status);
      frame.setBounds(0, 0, 360, 220);
      frame.setVisible(true);
    });
  }
}
