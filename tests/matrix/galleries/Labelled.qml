import QtQuick 2.15
import QtQuick.Controls 2.15

Row {
    property string caption
    spacing: 8
    Label { text: caption; width: 80; anchors.verticalCenter: parent.verticalCenter }
}
