import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
    title: "Awkward"; width: 360; height: 320; visible: true

    // As Kirigami's form rows do, this one passes for its field.
    Column {
        Accessible.role: Accessible.EditableText
        Accessible.name: secret.text
        Label { text: "Password:" }
        TextField { id: secret; echoMode: TextInput.Password }
    }
    ToolBar {
        x: 40; y: 220; z: 1
        Button { text: "Italic"; onClicked: status.text = "Pressed Italic" }
    }
    TextArea { y: 90; width: 360; height: 200; text: "Notes" }
    Label { id: status; y: 296; text: "Ready" }
}
