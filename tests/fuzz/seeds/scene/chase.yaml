world: {min: [0, 0], max: [12, 12], edges: wrap}
obstacles:
  - polygon: [[5, 5], [7, 5], [6, 7]]
groups:
  - name: a
    count: 4
    spawn: {box: {min: [0, 0], max: [4, 4]}, speed: 1}
    behaviours:
      - evade: {target: b, panic_distance: 6, max_prediction: 1, decelerate_on_stop: false}
      - hide: {target: b, distance_from_boundary: 0.6, evade: {panic_distance: .inf}}
      - otherwise:
          - wander_jitter: {distance: 2, radius: 1.2, jitter: 40}
          - wander_angle: {distance: 1.5, radius: 4, rate_deg: 23}
  - name: b
    agents:
      - {position: [9, 9], velocity: [-1, 0], facing: [0, 1], target: [1, 1], offset: [-1, 0]}
    behaviours:
      - arrive
      - pursue: {target: a}
      - interpose: {between: [{agent: 0}, [3, 3]]}
      - offset_pursuit: {target: {agent: 1}}
      - follow_path: {path: [[9, 9], [11, 9], [11, 2]], patrol: true, look_ahead: 0.7}
      - zoned_arrival: {target: a, speed: 5, arrival_distance: 2, slowdown_distance: 5}
      - move: {velocity: preferred, weight: 0.1}
