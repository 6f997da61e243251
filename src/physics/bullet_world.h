// What the files of the bridge to Bullet share.
#ifndef DIO_PHYSICS_BULLET_WORLD_H
#define DIO_PHYSICS_BULLET_WORLD_H

#include "physics/dynamics.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletDynamicsCommon.h>

#include <array>
#include <memory>
#include <vector>

struct DioMass : btRigidBody {
    DioMass(const DioMassDef &definition, std::unique_ptr<btConvexShape> shape);

    std::unique_ptr<btConvexShape> hull;
    std::array<btPersistentManifold *, 3> footing{}; // with the ground, while it is awake
    btTransform goal;                                // of a driven body, in this step
    btTransform last_good;
    size_t index = 0; // among all the world's bodies
    DioMassType type;
    int32_t tag;
    bool awake = false;
};

// Bullet visits every body in its lists several times a step, asleep or not. So only those that are awake are
// listed; the rest stay in the broadphase alone, marked as static, until something touches them.
struct DioDynamics final {
    struct World final : btDiscreteDynamicsWorld {
        explicit World(DioDynamics &dynamics);
        void performDiscreteCollisionDetection() override;
        void updateAabbs() override {}
        void saveKinematicState(btScalar) override {}
        void createPredictiveContacts(btScalar) override {} // they would stop fast bodies from bouncing
        void list(DioMass &body);
        void unlist(DioMass &body);

        DioDynamics &owner;
    };

    explicit DioDynamics(const DioDynamicsDef &def);
    ~DioDynamics();
    DioDynamics(const DioDynamics &) = delete;
    DioDynamics &operator=(const DioDynamics &) = delete;

    void wake(DioMass &body);
    void park(DioMass &body);
    void update_box(DioMass &body);

    btVector3 inward(DioVec3 point) const;
    DioVec3 outward(const btVector3 &point) const;

    DioDynamicsDef definition;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btCollisionObject ground;
    btStaticPlaneShape ground_shape{btVector3(0, 1, 0), 0}; // never tested: the contacts are made by hand
    std::vector<std::unique_ptr<DioMass>> bodies;
    World world{*this};
};

namespace dio {

// What `action` returns, or a zeroed value if it throws.
template <typename Action> auto unless_thrown(Action action) -> decltype(action()) {
    try {
        return action();
    } catch (...) {
        return decltype(action())();
    }
}

inline DioVec3 widened(const btVector3 &vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline DioMass *mass_of(const btBroadphaseProxy *proxy) {
    return static_cast<DioMass *>(static_cast<btCollisionObject *>(proxy->m_clientObject));
}

inline DioMass *mass_of(const btCollisionObject *object) {
    return object->getBroadphaseHandle() ? mass_of(object->getBroadphaseHandle()) : nullptr;
}

btVector3 limited(DioVec3 vector, double most); // zero if it is not finite
bool is_in_reach(const DioDynamics &dynamics, DioVec3 point);
btTransform transform_of(const DioDynamics &dynamics, DioVec3 centre, DioQuat rotation);
std::unique_ptr<btConvexShape> shape_of(const DioHull &hull);

// Lifts a free body out of the ground, and makes its contacts for the next step.
void meet_ground(DioDynamics &dynamics, DioMass &body);

} // namespace dio

#endif
