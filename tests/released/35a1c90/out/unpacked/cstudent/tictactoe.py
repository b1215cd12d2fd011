# Model-written sample: the start of a program in Python 2.
def main():
    piece = raw_input("Player 1: What character do you want? ")
    print "Player 1 has", piece

main()
