description: Hexagon's copy-to-combine pass, predicted and checked. The code is compiled and not executed.
time: 30s
generator: transfers
instructions: [1, 7]
target: hexagon
selector: dag
sample: true
opt: [2, 2, 2, 3, 3, 1]
checks: [crash, hexagon]
