import java.awt.BorderLayout;
import java.awt.event.*;
import javax.swing.*;
import javax.swing.table.DefaultTableModel;

/** A table that is both too wide and too long for its window. It tells of every press that it gets. */
public class Ledger {
  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> {
      var months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
      var model = new DefaultTableModel(months, 40);
      for (int row = 0; row < 40; row++)
        for (int column = 0; column < months.length; column++) model.setValueAt(months[column] + " " + (row + 1), row, column);
      var table = new JTable(model);
      var status = new JLabel("Picked");
      table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
      table.addMouseListener(new MouseAdapter() {
        public void mousePressed(MouseEvent event) {
          var cell = table.getValueAt(table.rowAtPoint(event.getPoint()), table.columnAtPoint(event.getPoint()));
          status.setText(status.getText() + " " + cell);
        }
      });
      var frame = new JFrame("Awkward");
      frame.setJMenuBar(new JMenuBar());
      frame.getJMenuBar().add(new JMenu("Book")).add("Close");
      frame.add(new JScrollPane(table));
      frame.add(status, BorderLayout.SOUTH);
      frame.setBounds(0, 0, 360, 240);
      frame.setVisible(true);
    });
  }
}
