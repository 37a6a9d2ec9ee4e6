"""Shows quick.qml: in Qt 5 where PyQt5 is installed, and else in Qt 6."""
import os
import pathlib

from gallery import ASKED, MODE, tell

os.environ['QT_QUICK_CONTROLS_STYLE'] = 'Fusion'
try:
    from PyQt5 import QtCore, QtGui, QtQml
except ImportError:
    from PyQt6 import QtCore, QtGui, QtQml


class Log(QtCore.QObject):
    @QtCore.pyqtSlot(str, 'QVariant')
    def tell(self, row, value):
        tell(row, value)


app = QtGui.QGuiApplication(['gallery'])
engine, log = QtQml.QQmlApplicationEngine(), Log()
for name, value in {'log': log, 'mode': MODE, 'asked': ASKED}.items():
    engine.rootContext().setContextProperty(name, value)
engine.load(str(pathlib.Path(__file__).with_suffix('.qml')))
raise SystemExit(app.exec() if engine.rootObjects() else 1)
