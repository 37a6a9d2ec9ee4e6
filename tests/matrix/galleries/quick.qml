// The gallery in Qt Quick Controls. gallery.py says what a gallery is.
import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
    id: window
    title: "Gallery"
    width: 460
    height: Math.max(column.height + 60, 320)
    visible: true

    function did(row, value) { log.tell(row, value); status.text = "Did " + value }
    function numbered(word, count) { return Array.from({ length: count }, (_, index) => word + " " + (index + 1)) }

    property var rows: ({
        "button": button, "toggle": toggle, "checkbox": checkbox, "switch": aSwitch, "radio": radio, "text": aText,
        "password": password, "number": number, "slider": slider, "drop-down": dropDown, "long-drop-down": longDropDown,
        "editable-drop-down": editable, "list": list, "table": table, "tabs": tabs, "sidebar": sidebar, "menu": menu,
        "context-menu": contextMenu, "popover": popover, "dialog": dialogOpener, "drawer": drawerOpener,
        "scroll-down": down, "scroll-sideways": sideways, "right-to-left": rightToLeft, "fixed-header": fixedHeader
    })

    Component { id: button; Button { text: "Send"; onClicked: did("button", text) } }
    Component { id: toggle; Button { text: "Bold"; checkable: true; onToggled: log.tell("toggle", checked) } }
    Component { id: checkbox; CheckBox { text: "Pinned"; onToggled: log.tell("checkbox", checked) } }
    Component { id: aSwitch; Switch { text: "Wireless"; onToggled: log.tell("switch", checked) } }
    Component { id: radio; Row { Repeater {
        model: ["Small", "Medium", "Large"]
        RadioButton { text: modelData; checked: index === 0; onToggled: log.tell("radio", text) }
    } } }
    Component { id: aText; Labelled { caption: "Title"; TextField { text: "Monday"; width: 200; onTextEdited: log.tell("text", text) } } }
    Component { id: password; Labelled { caption: "Password"
        TextField { echoMode: TextInput.Password; width: 200; onTextEdited: log.tell("password", text) }
    } }
    Component { id: number; Labelled { caption: "Copies"
        SpinBox { from: 1; editable: true; onDisplayTextChanged: if (activeFocus) log.tell("number", displayText)
            Component.onCompleted: contentItem.textEdited.connect(() => log.tell("number", contentItem.text)) }
    } }
    Component { id: slider; Labelled { caption: "Volume"
        Slider { to: 100; value: 10; stepSize: 1; onMoved: log.tell("slider", String(Math.round(value))) }
    } }
    Component { id: dropDown; Labelled { caption: "Colour"
        ComboBox { model: ["Red", "Green", "Blue"]; onActivated: log.tell("drop-down", currentText) }
    } }
    Component { id: longDropDown; Labelled { caption: "Port"
        ComboBox { model: numbered("Pier", 120); onActivated: log.tell("long-drop-down", currentText) }
    } }
    Component { id: editable; Labelled { caption: "Size"
        ComboBox { editable: true; model: ["10 pt", "12 pt", "18 pt"]; onEditTextChanged: if (activeFocus) log.tell("editable-drop-down", editText) }
    } }
    Component { id: list; Doers { row: "list"; model: numbered("Row", 300) } }
    Component { id: table; Doers {
        model: ["Manual", "Samples", "Drafts"]; height: 130
        delegate: CheckDelegate { text: modelData; width: 300; onToggled: log.tell("table", text + (checked ? " on" : " off")) }
    } }
    Component { id: tabs; Column {
        TabBar { id: bar; width: 300; Repeater { model: ["General", "Advanced"]; TabButton { text: modelData; onClicked: log.tell("tabs", text) } } }
        Label { text: "About " + bar.currentItem.text }
    } }
    Component { id: sidebar; Row {
        Doers { id: side; width: 140; height: 90; model: ["Display", "Network"]
            delegate: ItemDelegate { text: modelData; highlighted: ListView.isCurrentItem; onClicked: { side.currentIndex = index; log.tell("sidebar", text) } }
        }
        Label { text: "About " + side.model[side.currentIndex] }
    } }
    Component { id: menu; MenuBar { Menu { title: "File"
        MenuItem { text: "Save"; onTriggered: did("menu", text) }
        Menu { title: "Export"; Repeater { model: ["Text", "Picture"]; MenuItem { text: modelData; onTriggered: did("menu", text) } } }
    } } }
    Component { id: contextMenu; Button { text: "Photo"
        MouseArea { anchors.fill: parent; acceptedButtons: Qt.RightButton; onClicked: actions.popup() }
        Menu { id: actions; Repeater { model: ["Duplicate", "Rename"]; MenuItem { text: modelData; onTriggered: did("context-menu", text) } } }
    } }
    Component { id: popover; Button { text: "Options"; onClicked: options.open()
        Popup { id: options; y: parent.height; focus: true; CheckBox { text: "Wrap"; onToggled: log.tell("popover", checked) } }
    } }
    Component { id: dialogOpener; Button { text: "Preferences"; onClicked: dialog.open() } }
    Component { id: drawerOpener; Button { text: "Navigate"; onClicked: drawer.open() } }
    Component { id: down; ScrollView { width: 420; height: 110; clip: true
        Column { Repeater { model: numbered("Item", 40); Button { text: modelData; onClicked: did("scroll-down", text) } } }
    } }
    Component { id: sideways; ScrollView { width: 420; height: 56; clip: true
        Row { Repeater { model: numbered("Card", 20); Button { text: modelData; onClicked: did("scroll-sideways", text) } } }
    } }
    Component { id: rightToLeft; ScrollView { width: 420; height: 56; clip: true
        Row { layoutDirection: Qt.RightToLeft; Repeater { model: numbered("Tile", 20); Button { text: modelData; onClicked: did("right-to-left", text) } } }
    } }
    Component { id: fixedHeader; Doers {
        row: "fixed-header"; model: numbered("Entry", 30); height: 170; headerPositioning: ListView.OverlayHeader
        header: Pane { z: 2; width: 420; Label { text: "Journal" } TapHandler { onTapped: log.tell("header", "pressed") } }
    } }

    Column {
        id: column
        x: 12; y: 12; spacing: 6
        enabled: mode !== "disabled"
        Repeater { model: asked; Loader { sourceComponent: rows[modelData] || null } }
    }
    // A bare rectangle has no element at all.
    Rectangle {
        anchors.fill: column; color: window.color; visible: mode === "covered"
        MouseArea { anchors.fill: parent; acceptedButtons: Qt.AllButtons; onPressed: log.tell("cover", "pressed"); onWheel: {} }
    }
    Label { id: status; x: 12; anchors.top: column.bottom; anchors.topMargin: 8; text: "Ready" }

    Dialog {
        id: dialog
        title: "Changes"; modal: true; anchors.centerIn: parent; standardButtons: Dialog.Apply | Dialog.Cancel
        onApplied: { did("dialog", "Apply"); close() }
        onRejected: did("dialog", "Cancel")
        Label { text: "Apply the changes?" }
    }
    Drawer {
        id: drawer
        width: 200; height: window.height; dragMargin: 0
        Doers { anchors.fill: parent; model: ["Inbox", "Archive"]
            delegate: ItemDelegate { text: modelData; onClicked: { did("drawer", text); drawer.close() } }
        }
    }
    Component.onCompleted: {
        const dark = { window: "#353535", button: "#353535", base: "#252525", windowText: "white", buttonText: "white", text: "white" }
        if (mode === "dark") for (const role in dark) palette[role] = dark[role]
        asked.filter((row) => !rows[row]).forEach((row) => log.tell("lacks", row))
        if (mode === "modal") dialog.open()
    }
}
