from ballonet.cli import main

main(prog_name="ballonet")
