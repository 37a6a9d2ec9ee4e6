"""The same faults as gtk.py, in Qt widgets."""
import time

from PyQt5 import QtWidgets as W
from PyQt5.QtCore import Qt, QTimer


def later(action):
    QTimer.singleShot(int(ms.text()), Qt.PreciseTimer, action)


def save():
    saves.append(1)
    status.setText(f'Saved {len(saves)} times')


def flash():
    status.setText('Error: undefined')
    later(save)


def jump():
    banner.show()
    later(banner.hide)


def blank():
    people.clear()
    later(lambda: people.addItems(NAMES))


def pop():
    dialog = W.QDialog(window, windowTitle='Working')
    W.QVBoxLayout(dialog).addWidget(W.QLabel('Please wait'))
    dialog.show()
    later(dialog.close)


def freeze():
    time.sleep(int(ms.text()) / 1000)
    save()


NAMES = ['Ada Lovelace', 'Alan Turing', 'Grace Hopper', 'Edsger Dijkstra']
saves = []
app = W.QApplication([])
window = W.QWidget(windowTitle='Faults')
column, row = W.QVBoxLayout(window), W.QHBoxLayout()
faults = dict(Flash=flash, Jump=jump, Blank=blank, Pop=pop, Late=lambda: later(save), Freeze=freeze, Save=save)
for name, action in faults.items():
    row.addWidget(W.QPushButton(name, clicked=lambda _, action=action: action()))
ms, status, banner = W.QLineEdit('150', accessibleName='Time'), W.QLabel('Ready'), W.QLabel()
banner.setFixedHeight(34)
people = W.QListWidget()
people.setFixedHeight(120)
people.addItems(NAMES)
column.addLayout(row)
for widget in ms, status, banner, people:
    column.addWidget(widget)
column.addStretch()
banner.hide()
window.resize(640, 360)
window.show()
app.exec()
