# Benchmark: 100,000 people leave a roundabout by four of its avenues. The floor plan is not part of
# Throng: bench/evacuation supplies it, as `--set walkable=SiB2023_entrance_jupedsim.wkt`.
version: 1
dims: 2
dt: 0.05
seed: 1
# Each is a strip across an avenue's far end, and reaches beyond the walls.
exits:
  west: [[-2330, -220], [-2312, -220], [-2316, -165], [-2330, -165]]
  north_west: [[-2170, 25], [-2137, 71], [-2147, 78], [-2180, 32]]
  north_east: [[-1698, 48], [-1676, 16], [-1666, 23], [-1688, 55]]
  south: [[-1852, -604], [-1852, -615], [-1795, -615], [-1795, -596]]
groups:
  - name: people
    count: 100000
    preset: pedestrian
    # Everything but the eastern avenue, which lies behind two rows of narrow gates.
    spawn:
      area: [[-2340, -620], [-1700, -620], [-1700, -216], [-1880, -155], [-1880, -150],
             [-1660, -33], [-1660, 80], [-2340, 80]]
    behaviours:
      - navigate: {to: [west, north_west, north_east, south]}
