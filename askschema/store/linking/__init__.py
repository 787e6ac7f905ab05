"""Link the words in a program to the values and places in a store."""
