/* Runs a counterflow in DetourCrowd, for bench/peers. Its arguments after the first, and its
 * output, are those of python_peers.py. Detour has y up, so the floor's y is its z. */
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <vector>

namespace {

struct walker {
    float x, y, heading;
};

constexpr float HEIGHT = 2;

void require(bool succeeded, const char *what) {
    if (!succeeded) {
        std::fprintf(stderr, "detour: could not %s\n", what);
        std::exit(1);
    }
}

/* One square from `low` to `high`, in whole metres. */
void make_floor(dtNavMesh &mesh, float low, float high, float radius) {
    const auto side = static_cast<unsigned short>(high - low);
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short no_neighbour = 0xFFFF;
    const unsigned short square[] = {0,           1, 2, 3, no_neighbour, no_neighbour, no_neighbour,
                                     no_neighbour};
    const unsigned short walkable = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams floor = {};
    floor.verts = corners;
    floor.vertCount = floor.nvp = 4;
    floor.polys = square;
    floor.polyFlags = &walkable;
    floor.polyAreas = &area;
    floor.polyCount = 1;
    floor.bmin[0] = floor.bmin[2] = low;
    floor.bmax[0] = floor.bmax[2] = low + side;
    floor.bmax[1] = floor.walkableHeight = HEIGHT;
    floor.walkableRadius = radius;
    floor.walkableClimb = floor.cs = floor.ch = 1;

    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&floor, &data, &size), "make the floor");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the floor");
}

} // namespace

int main(int argc, char **argv) {
    require(argc == 9, "read START STEPS DT RADIUS SPEED RANGE NEIGHBOURS HORIZON");
    const int steps = std::atoi(argv[2]);
    const float dt = std::strtof(argv[3], nullptr);
    dtCrowdAgentParams body = {};
    body.radius = std::strtof(argv[4], nullptr);
    body.maxSpeed = std::strtof(argv[5], nullptr);
    /* With the whole range in a crowd this dense, it is slower and bodies pass through each other. */
    body.collisionQueryRange = std::strtof(argv[6], nullptr) / 2;
    body.pathOptimizationRange = body.collisionQueryRange;
    body.height = HEIGHT;
    body.maxAcceleration = 2 * body.maxSpeed / dt; /* no limit, as in ORCA */
    body.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;

    std::vector<walker> walkers;
    float side = 0;
    std::ifstream start(argv[1]);
    for (walker next; start >> next.x >> next.y >> next.heading;) {
        walkers.push_back(next);
        side = std::max({side, next.x, next.y});
    }
    const int count = static_cast<int>(walkers.size());
    const float margin = 10 + body.maxSpeed * dt * static_cast<float>(steps);

    dtNavMesh mesh;
    make_floor(mesh, -margin, side + margin, body.radius);
    dtCrowd crowd;
    require(crowd.init(count, body.radius, &mesh), "make the crowd");
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.horizTime = std::strtof(argv[8], nullptr);
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    for (const walker &next : walkers) {
        const float position[] = {next.x, 0, next.y};
        const float velocity[] = {next.heading * body.maxSpeed, 0, 0};
        const int index = crowd.addAgent(position, &body);
        require(index >= 0 && crowd.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING,
                "place an agent");
        require(crowd.requestMoveVelocity(index, velocity), "set an agent going");
    }

    const auto began = std::chrono::steady_clock::now();
    const std::clock_t processor_began = std::clock();
    for (int step = 0; step < steps; step++) {
        crowd.update(dt, nullptr);
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::printf("{\"seconds\": %g, \"processor_seconds\": %g, \"positions\": [", taken.count(),
                static_cast<double>(std::clock() - processor_began) / CLOCKS_PER_SEC);
    for (int i = 0; i < count; i++) {
        const float *position = crowd.getAgent(i)->npos;
        std::printf("%s[%.9g, %.9g]", i > 0 ? ", " : "", position[0], position[2]);
    }
    std::printf("]}\n");
}
