# Trains unload onto a platform, and their passengers leave by two passages.
version: 1
dims: 2
dt: 0.05
walkable: >
  POLYGON ((0 0, 40 0, 40 6, 32 6, 32 14, 30.5 14, 30.5 6, 10.5 6, 10.5 14, 8 14, 8 6, 0 6, 0 0))
obstacles:
  - box: {min: [18, 3], max: [22, 4]}
exits:
  west: {box: {min: [8, 13], max: [10.5, 14]}}
  east: {box: {min: [30.5, 13], max: [32, 14]}}
sources:
  first_train: {group: passengers, box: {min: [2, 0], max: [38, 1]}, rate: 15, total: 150}
  second_train: {group: passengers, box: {min: [2, 0], max: [38, 1]}, rate: 15, start: 30, end: 40}
lines:
  west_passage: {from: [10.5, 7], to: [8, 7]}
  east_passage: {from: [32, 7], to: [30.5, 7]}
areas:
  before_east_passage: {box: {min: [29.5, 3], max: [33, 6]}}
groups:
  - name: passengers
    preset: pedestrian
    behaviours:
      - navigate: {to: [west, east]}
  - name: staff
    count: 8
    spawn: {box: {min: [14, 4], max: [26, 6]}}
    preset: pedestrian
    start_delay: {min: 40, max: 55}
    behaviours:
      - navigate: {to: [west, east]}
