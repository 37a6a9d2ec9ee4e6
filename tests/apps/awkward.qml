import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
    title: "Awkward"; width: 700; height: 320; visible: true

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
    // A list has no element, so nothing says that this hides half of its first row, and its last under a footer.
    MouseArea { x: 380; width: 160; height: 60; onPressed: status.text = "Pressed beside the list" }
    ListView {
        x: 380; y: 60; width: 160; height: 200; clip: true
        model: ["Apples", "Pears", "Plums", "Quinces", "Figs", "Dates", "Limes"]
        delegate: ItemDelegate { height: 40; text: modelData; onClicked: status.text = "Picked " + text }
        Component.onCompleted: contentY = 21
    }
    Text {
        x: 380; y: 260; width: 160; height: 60; text: "Clear all"; verticalAlignment: Text.AlignVCenter
        MouseArea { anchors.fill: parent; onPressed: status.text = "Pressed the footer" }
    }
    // Its first row is level with the other list's, has no words, and is mostly a button.
    ListView {
        x: 560; y: 39; width: 120; height: 240; model: ["red", "Plain"]
        delegate: ItemDelegate {
            width: 120; height: 100; text: index ? modelData : ""; Accessible.name: modelData
            onClicked: status.text = "Picked " + modelData
            Button { width: 120; height: 60; text: "Remove"; visible: !index; onClicked: status.text = "Removed" }
        }
    }
    Label { id: status; y: 296; text: "Ready" }
}
