total: 100
slips: {deduct: 2, at-most: 10}
manual: [{name: style, points: 10}]
