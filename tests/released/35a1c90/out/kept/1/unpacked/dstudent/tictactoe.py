# Model-written sample: a colon is missing.
def main()
    print("Player 1: What character do you want?")


main()
