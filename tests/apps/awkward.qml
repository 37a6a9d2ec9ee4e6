import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
    title: "Awkward"; width: 560; height: 320; visible: true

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
    // The list has no element, so nothing says that it hides half of its first row and all of its last.
    MouseArea { x: 380; width: 160; height: 60; onPressed: status.text = "Pressed beside the list" }
    ListView {
        x: 380; y: 60; width: 160; height: 200; clip: true
        model: ["Apples", "Pears", "Plums", "Quinces", "Figs", "Dates", "Limes"]
        delegate: ItemDelegate { height: 40; text: modelData; onClicked: status.text = "Picked " + text }
        Component.onCompleted: contentY = 21
    }
    Label { id: status; y: 296; text: "Ready" }
}
