"""What the galleries share. Each is run as: GALLERY MODE ROW...

MODE is plain, dark, disabled, covered or modal. A gallery prints <<ROW VALUE>> for all that a control receives.
"""
import sys

MODE, *ASKED = sys.argv[1:]
COLOURS = ['Red', 'Green', 'Blue']
SIZES = ['10 pt', '12 pt', '18 pt']
TOWNS = ['Bath Spa', 'Bathgate', 'Bristol']
FILES = [('Manual', '4 kB'), ('Samples', '9 kB'), ('Drafts', '2 kB')]
TREE = {'Fruit': ['Apple', 'Pear'], 'Nuts': ['Hazel']}


def numbered(word, count):
    return [f'{word} {number}' for number in range(1, count + 1)]


def tell(row, value):
    if isinstance(value, bool):
        value = 'on' if value else 'off'
    print(f'<<{row} {value}>>', flush=True)


def build(rows):
    """The controls that were asked for and that the toolkit has."""
    for row in ASKED:
        if row in rows:
            yield rows[row](row)
        else:
            tell('lacks', row)
