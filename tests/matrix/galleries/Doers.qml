import QtQuick 2.15
import QtQuick.Controls 2.15

ListView {
    property string row
    width: 420; height: 110; clip: true
    delegate: ItemDelegate { text: modelData; onClicked: did(row, text) }
}
