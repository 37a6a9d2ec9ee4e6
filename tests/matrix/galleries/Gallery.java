import java.awt.*;
import java.awt.event.*;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.swing.*;
import javax.swing.event.*;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.JTextComponent;
import javax.swing.tree.DefaultMutableTreeNode;

/** The gallery in Swing, which has no stock dark theme. gallery.py says what a gallery is. */
public class Gallery {
  static final JFrame window = new JFrame("Gallery");
  static final JLabel status = new JLabel("Ready");

  static void tell(String row, Object value) {
    System.out.println("<<" + row + " " + (value instanceof Boolean on ? (on ? "on" : "off") : value) + ">>");
  }

  static void did(String row, String value) {
    tell(row, value);
    status.setText("Did " + value);
  }

  static String[] numbered(String word, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(number -> word + " " + number).toArray(String[]::new);
  }

  static JPanel line(Component... children) {
    JPanel made = new JPanel(new FlowLayout(FlowLayout.LEADING));
    for (Component child : children) made.add(child);
    return made;
  }

  static JPanel labelled(String text, JComponent control) {
    JLabel label = new JLabel(text);
    label.setLabelFor(control);
    return line(label, control);
  }

  static <B extends AbstractButton> B on(B button, Runnable action) {
    button.addActionListener(event -> action.run());
    return button;
  }

  static JButton doer(String row, String text) {
    return on(new JButton(text), () -> did(row, text));
  }

  static JMenuItem item(String row, String text) {
    return on(new JMenuItem(text), () -> did(row, text));
  }

  static AbstractButton toggle(String row, AbstractButton button) {
    return on(button, () -> tell(row, button.isSelected()));
  }

  static <T extends JTextComponent> T watch(String row, T field) {
    field.getDocument().addDocumentListener(new DocumentListener() {
      public void insertUpdate(DocumentEvent event) { if (field.isFocusOwner()) tell(row, field.getText()); }
      public void removeUpdate(DocumentEvent event) { if (field.isFocusOwner()) tell(row, field.getText()); }
      public void changedUpdate(DocumentEvent event) {}
    });
    return field;
  }

  static JSpinner watch(String row, JSpinner spinner) {
    watch(row, ((JSpinner.DefaultEditor) spinner.getEditor()).getTextField());
    return spinner;
  }

  static JSpinner moment(String row, String pattern, String shown) throws Exception {
    JSpinner made = new JSpinner(new SpinnerDateModel());
    made.setEditor(new JSpinner.DateEditor(made, pattern));
    made.setValue(new SimpleDateFormat(pattern).parse(shown));
    return watch(row, made);
  }

  static JComboBox<String> dropDown(String row, String... texts) {
    JComboBox<String> made = new JComboBox<>(texts);
    made.addActionListener(event -> tell(row, made.getSelectedItem()));
    return made;
  }

  static JScrollPane scrolled(Component child, int height) {
    JScrollPane made = new JScrollPane(child);
    made.setPreferredSize(new Dimension(420, height));
    made.getVerticalScrollBar().setUnitIncrement(16);
    made.getHorizontalScrollBar().setUnitIncrement(16);
    return made;
  }

  static JPanel doers(String row, String word, int count, boolean isColumn) {
    JPanel made = new JPanel(isColumn ? new GridLayout(0, 1) : new GridLayout(1, 0));
    for (String text : numbered(word, count)) made.add(doer(row, text));
    return made;
  }

  static JList<String> list(String[] texts, java.util.function.Consumer<String> chosen) {
    JList<String> made = new JList<>(texts);
    made.addListSelectionListener(event -> { if (!event.getValueIsAdjusting()) chosen.accept(made.getSelectedValue()); });
    return made;
  }

  static MouseAdapter onPress(Runnable action) {
    return new MouseAdapter() { public void mousePressed(MouseEvent event) { if (event.getButton() <= 3) action.run(); } };
  }

  /** Lays an opaque panel that takes presses over the top of a component. */
  static JComponent under(String name, String text, int height, JComponent child) {
    JPanel panel = line(new JLabel(text));
    panel.addMouseListener(onPress(() -> tell(name, "pressed")));
    JLayeredPane layers = new JLayeredPane();
    layers.setPreferredSize(child.getPreferredSize());
    child.setSize(child.getPreferredSize());
    panel.setSize(child.getWidth(), Math.min(height, child.getHeight()));
    layers.add(child, JLayeredPane.DEFAULT_LAYER);
    layers.add(panel, JLayeredPane.PALETTE_LAYER);
    return layers;
  }

  static void openDialog(String row) {
    String[] answers = {"Cancel", "Apply"};
    int answer = JOptionPane.showOptionDialog(window, "Apply the changes?", "Changes", 0, JOptionPane.QUESTION_MESSAGE, null, answers, null);
    did(row, answers[Math.max(0, answer)]);
  }

  static JComponent control(String row) throws Exception {
    switch (row) {
      case "button": return doer(row, "Send");
      case "toggle": return toggle(row, new JToggleButton("Bold"));
      case "checkbox": return toggle(row, new JCheckBox("Pinned"));
      case "radio": {
        JPanel made = line();
        ButtonGroup group = new ButtonGroup();
        for (String text : List.of("Small", "Medium", "Large"))
          group.add((AbstractButton) made.add(on(new JRadioButton(text, text.equals("Small")), () -> tell(row, text))));
        return made;
      }
      case "text": return labelled("Title", watch(row, new JTextField("Monday", 16)));
      case "password": return labelled("Password", watch(row, new JPasswordField(16)));
      case "number": return labelled("Copies", watch(row, new JSpinner(new SpinnerNumberModel(1, 1, 99, 1))));
      case "date": return labelled("Due", moment(row, "yyyy-MM-dd", "2030-01-15"));
      case "time": return labelled("Alarm", moment(row, "HH:mm", "09:05"));
      case "slider": {
        JSlider made = new JSlider(0, 100, 10);
        made.addChangeListener(event -> tell(row, made.getValue()));
        return labelled("Volume", made);
      }
      case "drop-down": return labelled("Colour", dropDown(row, "Red", "Green", "Blue"));
      case "long-drop-down": return labelled("Port", dropDown(row, numbered("Pier", 120)));
      case "editable-drop-down": {
        JComboBox<String> made = new JComboBox<>(new String[] {"10 pt", "12 pt", "18 pt"});
        made.setEditable(true);
        watch(row, (JTextField) made.getEditor().getEditorComponent());
        return labelled("Size", made);
      }
      case "list": return scrolled(list(numbered("Row", 300), text -> tell(row, text)), 110);
      case "tree": {
        DefaultMutableTreeNode fruit = new DefaultMutableTreeNode("Fruit");
        for (String leaf : List.of("Apple", "Pear")) fruit.add(new DefaultMutableTreeNode(leaf));
        JTree made = new JTree(fruit);
        made.addTreeSelectionListener(event -> tell(row, event.getPath().getLastPathComponent()));
        return scrolled(made, 110);
      }
      case "table": {
        Object[][] lines = {{false, "Manual"}, {false, "Samples"}, {false, "Drafts"}};
        DefaultTableModel model = new DefaultTableModel(lines, new String[] {"Keep", "Document"}) {
          public Class<?> getColumnClass(int column) { return column == 0 ? Boolean.class : String.class; }
        };
        Function<Integer, String> state = y -> model.getValueAt(y, 1) + ((Boolean) model.getValueAt(y, 0) ? " on" : " off");
        model.addTableModelListener(event -> tell(row, state.apply(event.getFirstRow())));
        return scrolled(new JTable(model), 110);
      }
      case "sorting": {
        JTable made = new JTable(new Object[][] {{"York"}, {"Derby"}, {"Leeds"}}, new String[] {"City"});
        made.setAutoCreateRowSorter(true);
        made.getRowSorter().addRowSorterListener(event -> { if (event.getType() == RowSorterEvent.Type.SORTED) did(row, "City"); });
        return scrolled(made, 110);
      }
      case "tabs": {
        JTabbedPane made = new JTabbedPane();
        for (String text : List.of("General", "Advanced")) made.addTab(text, new JLabel("About " + text));
        made.addChangeListener(event -> tell(row, made.getTitleAt(made.getSelectedIndex())));
        made.setPreferredSize(new Dimension(420, 80));
        return made;
      }
      case "sidebar": {
        JLabel page = new JLabel("About Display");
        return line(list(new String[] {"Display", "Network"}, text -> { tell(row, text); page.setText("About " + text); }), page);
      }
      case "menu": {
        JMenu file = new JMenu("File"), export = new JMenu("Export");
        export.add(item(row, "Text"));
        export.add(item(row, "Picture"));
        file.add(item(row, "Save"));
        file.add(export);
        JMenuBar bar = new JMenuBar();
        bar.add(file);
        return bar;
      }
      case "context-menu": {
        JButton made = new JButton("Photo");
        made.setComponentPopupMenu(new JPopupMenu());
        for (String text : List.of("Duplicate", "Rename")) made.getComponentPopupMenu().add(item(row, text));
        return made;
      }
      case "popover": {
        JButton made = new JButton("Options");
        JPopupMenu popup = new JPopupMenu();
        popup.add(toggle(row, new JCheckBox("Wrap")));
        return on(made, () -> popup.show(made, 0, made.getHeight()));
      }
      case "dialog": return on(new JButton("Preferences"), () -> openDialog(row));
      case "file-chooser": return on(new JButton("Browse"), () -> {
        JFileChooser chooser = new JFileChooser();
        did(row, chooser.showOpenDialog(window) == JFileChooser.APPROVE_OPTION ? chooser.getSelectedFile().getName() : "nothing");
      });
      case "scroll-down": return scrolled(doers(row, "Item", 40, true), 110);
      case "scroll-sideways": return scrolled(doers(row, "Card", 20, false), 56);
      case "right-to-left": {
        JScrollPane made = scrolled(doers(row, "Tile", 20, false), 56);
        made.applyComponentOrientation(ComponentOrientation.RIGHT_TO_LEFT);
        return made;
      }
      case "fixed-header": {
        JPanel entries = doers(row, "Entry", 30, true);
        entries.setBorder(BorderFactory.createEmptyBorder(44, 0, 0, 0));
        return under("header", "Journal", 44, scrolled(entries, 170));
      }
      default:
        tell("lacks", row);
        return line();
    }
  }

  static void disable(Component component) {
    component.setEnabled(false);
    if (component instanceof JTable table) table.getTableHeader().setEnabled(false);
    if (component instanceof Container container) for (Component child : container.getComponents()) disable(child);
  }

  public static void main(String[] args) throws Exception {
    Box column = Box.createVerticalBox();
    for (String row : List.of(args).subList(1, args.length)) column.add(line(control(row)));
    column.add(Box.createHorizontalStrut(440));
    if (args[0].equals("disabled")) disable(column);
    SwingUtilities.invokeLater(() -> {
      window.add(args[0].equals("covered") ? under("cover", "", 2000, column) : column);
      window.add(line(status), BorderLayout.SOUTH);
      window.pack();
      window.setVisible(true);
      if (args[0].equals("modal")) openDialog("modal");
    });
  }
}
