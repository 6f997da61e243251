// The world of dynamics.h: waking, stepping and resting. No exception leaves the bridge.
#include "physics/bullet_world.h"

#include <cmath>

namespace {

constexpr btScalar BOX_MARGIN = 0.03F, SLOWEST_BOUNCE = 2, SECONDS_TO_REST = 0.5F;
constexpr btScalar ALLOWED_OVERLAP = 0.003F, SOLVED = 1e-6F;
constexpr int POOLED_CONTACTS = 256, ITERATIONS = 20;

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize =
        POOLED_CONTACTS;
    return pools;
}

// Bullet would multiply them, so that nothing could bounce off a plain floor.
void combine_surfaces(btPersistentManifold &contacts, const DioMass &a, const DioMass &b) {
    for (int i = 0; i < contacts.getNumContacts(); i++) {
        contacts.getContactPoint(i).m_combinedFriction = (a.getFriction() + b.getFriction()) / 2;
        contacts.getContactPoint(i).m_combinedRestitution = btMax(a.getRestitution(), b.getRestitution());
    }
}

// Whether any woke.
bool wake_the_touched(DioDynamics &dynamics) {
    bool woke = false;
    for (int i = 0; i < dynamics.dispatcher.getNumManifolds(); i++) {
        btPersistentManifold &contacts = *dynamics.dispatcher.getManifoldByIndexInternal(i);
        if (contacts.getNumContacts() == 0) continue;
        DioMass *a = dio::mass_of(contacts.getBody0());
        DioMass *b = dio::mass_of(contacts.getBody1());
        if (!a || !b || !(a->awake || b->awake) || !a->hasContactResponse() || !b->hasContactResponse())
            continue;
        combine_surfaces(contacts, *a, *b);
        DioMass *other = a->awake ? b : a;
        if (other->awake || other->type != DIO_MASS_FREE) continue;
        dynamics.wake(*other);
        woke = true;
    }
    return woke;
}

bool is_sound(const DioMass &body) {
    const btTransform &place = body.getWorldTransform();
    return place.getOrigin().length() < 2 * DIO_DYNAMICS_REACH &&
           std::isfinite(place.getBasis()[0].length2() + body.getLinearVelocity().length2() +
                         body.getAngularVelocity().length2());
}

void settle_free(DioDynamics &dynamics, DioMass &body) {
    if (!is_sound(body)) {
        body.setLinearVelocity(btVector3(0, 0, 0));
        body.setAngularVelocity(btVector3(0, 0, 0));
        body.setCenterOfMassTransform(body.last_good);
        body.forceActivationState(ISLAND_SLEEPING);
    }
    body.setLinearVelocity(dio::limited(dio::widened(body.getLinearVelocity()), DIO_DYNAMICS_TOP_SPEED));
    body.setAngularVelocity(dio::limited(dio::widened(body.getAngularVelocity()), DIO_DYNAMICS_TOP_SPIN));
    if (body.getDeactivationTime() > SECONDS_TO_REST) body.setDeactivationTime(BT_LARGE_FLOAT);
    dio::meet_ground(dynamics, body);
    body.last_good = body.getWorldTransform();
    dynamics.update_box(body);
    if (body.getActivationState() == ISLAND_SLEEPING) dynamics.park(body);
}

// It stays awake for one step after it stops, in which what it touches is found at its last place.
void settle_driven(DioDynamics &dynamics, DioMass &body) {
    if (body.getWorldTransform() == body.goal) dynamics.park(body);
    body.setWorldTransform(body.goal);
    body.setLinearVelocity(btVector3(0, 0, 0));
    body.setAngularVelocity(btVector3(0, 0, 0));
    dynamics.update_box(body);
}

void report(const DioDynamics &dynamics, const DioMass &body, DioMotionVisitor *visit, void *context) {
    btQuaternion turn = body.getOrientation();
    DioMotion motion{dynamics.outward(body.getCenterOfMassPosition()),
                     dio::widened(body.getLinearVelocity()),
                     dio::widened(body.getAngularVelocity()),
                     {turn.x(), turn.y(), turn.z(), turn.w()},
                     !body.awake,
                     body.tag};
    visit(&motion, context);
}

std::vector<DioMass *> awake_bodies(const DioDynamics &dynamics) {
    std::vector<DioMass *> awake(static_cast<size_t>(dynamics.world.getNumCollisionObjects()));
    for (size_t i = 0; i < awake.size(); i++)
        awake[i] = static_cast<DioMass *>(dynamics.world.getCollisionObjectArray()[static_cast<int>(i)]);
    return awake;
}

bool is_overlapping(const btPersistentManifold &contacts) {
    for (int i = 0; i < contacts.getNumContacts(); i++)
        if (contacts.getContactPoint(i).getDistance() < 0) return true;
    return false;
}

} // namespace

DioDynamics::World::World(DioDynamics &dynamics)
    : btDiscreteDynamicsWorld(&dynamics.dispatcher, &dynamics.broadphase, &dynamics.solver,
                              &dynamics.configuration),
      owner(dynamics) {
    getSolverInfo().m_restitutionVelocityThreshold = SLOWEST_BOUNCE;
    // Strong gravity and long steps make stacks rock, unless overlaps are undone without adding speed.
    getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    getSolverInfo().m_linearSlop = ALLOWED_OVERLAP;
    getSolverInfo().m_warmstartingFactor = 1;
    getSolverInfo().m_numIterations = ITERATIONS;
    getSolverInfo().m_leastSquaresResidualThreshold = SOLVED;
    getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
}

void DioDynamics::World::performDiscreteCollisionDetection() {
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    while (wake_the_touched(owner)) {
    }
}

// The two lists are kept alike.
void DioDynamics::World::list(DioMass &body) {
    body.setWorldArrayIndex(m_collisionObjects.size());
    m_collisionObjects.push_back(&body);
    m_nonStaticRigidBodies.push_back(&body);
}

void DioDynamics::World::unlist(DioMass &body) {
    int index = body.getWorldArrayIndex();
    m_collisionObjects[m_collisionObjects.size() - 1]->setWorldArrayIndex(index);
    m_collisionObjects.removeAtIndex(index);
    m_nonStaticRigidBodies.removeAtIndex(index);
}

DioDynamics::DioDynamics(const DioDynamicsDef &def) : definition(def), configuration(small_pools()) {
    broadphase.m_fupdates = 0; // or each step would sort a hundredth of all that rests again
    ground.setCollisionShape(&ground_shape);
    ground.forceActivationState(ISLAND_SLEEPING);
}

DioDynamics::~DioDynamics() {
    // With no pairs left, each body is quick to take out.
    struct : btOverlapCallback {
        bool processOverlap(btBroadphasePair &) override {
            return true;
        }
    } every_pair;
    broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&every_pair, &dispatcher);
    for (const std::unique_ptr<DioMass> &body : bodies) {
        park(*body);
        broadphase.destroyProxy(body->getBroadphaseHandle(), &dispatcher);
    }
}

void DioDynamics::wake(DioMass &body) {
    if (body.awake || body.type == DIO_MASS_FIXED) return;
    body.awake = true;
    body.forceActivationState(body.type == DIO_MASS_FREE ? ACTIVE_TAG : DISABLE_DEACTIVATION);
    body.setDeactivationTime(0);
    body.setCollisionFlags(body.getCollisionFlags() & ~btCollisionObject::CF_STATIC_OBJECT);
    world.list(body);
    if (body.type == DIO_MASS_FREE) dio::meet_ground(*this, body);
}

void DioDynamics::park(DioMass &body) {
    if (body.awake) world.unlist(body);
    for (btPersistentManifold *manifold : body.footing)
        if (manifold) dispatcher.releaseManifold(manifold);
    body.footing = {};
    body.awake = false;
    body.forceActivationState(ISLAND_SLEEPING);
    body.setIslandTag(-1);
    body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_STATIC_OBJECT);
}

void DioDynamics::update_box(DioMass &body) {
    btVector3 least;
    btVector3 most;
    btVector3 margin(BOX_MARGIN, BOX_MARGIN, BOX_MARGIN);
    body.getAabb(least, most);
    broadphase.setAabb(body.getBroadphaseHandle(), least - margin, most + margin, &dispatcher);
}

btVector3 DioDynamics::inward(DioVec3 point) const {
    const DioVec3 &origin = definition.origin;
    return dio::limited({point.x - origin.x, point.y - origin.y, point.z - origin.z}, 2 * DIO_DYNAMICS_REACH);
}

DioVec3 DioDynamics::outward(const btVector3 &point) const {
    const DioVec3 &origin = definition.origin;
    return {origin.x + point.x(), origin.y + point.y(), origin.z + point.z()};
}

bool dio_dynamics_is_built_in() {
    return true;
}

DioDynamics *dio_dynamics_create(const DioDynamicsDef *definition) {
    if (!(definition->step_seconds >= 1e-4 && definition->step_seconds <= 1 &&
          std::abs(definition->gravity) <= 1e4))
        return nullptr;
    return dio::unless_thrown([&] { return new DioDynamics(*definition); });
}

void dio_dynamics_destroy(DioDynamics *dynamics) {
    delete dynamics;
}

void dio_dynamics_step(DioDynamics *dynamics, DioMotionVisitor *visit, void *context) {
    if (!dynamics || dynamics->world.getNumCollisionObjects() == 0) return;
    dio::unless_thrown([&] {
        dynamics->world.stepSimulation(static_cast<btScalar>(dynamics->definition.step_seconds), 0);
        for (DioMass *body : awake_bodies(*dynamics)) {
            if (body->type == DIO_MASS_DRIVEN) {
                settle_driven(*dynamics, *body);
            } else {
                settle_free(*dynamics, *body);
                report(*dynamics, *body, visit, context);
            }
        }
    });
}

size_t dio_dynamics_each_awake(const DioDynamics *dynamics, DioMotionVisitor *visit, void *context) {
    if (!dynamics) return 0;
    return dio::unless_thrown([&] {
        size_t count = 0;
        for (const DioMass *body : awake_bodies(*dynamics)) {
            if (body->type != DIO_MASS_FREE) continue;
            report(*dynamics, *body, visit, context);
            count++;
        }
        return count;
    });
}

void dio_dynamics_each_sensed(DioDynamics *dynamics, DioSensedVisitor *visit, void *context) {
    for (int i = 0; dynamics && i < dynamics->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &contacts = *dynamics->dispatcher.getManifoldByIndexInternal(i);
        const DioMass *a = dio::mass_of(contacts.getBody0());
        const DioMass *b = dio::mass_of(contacts.getBody1());
        if (!a || !b || a->hasContactResponse() == b->hasContactResponse() || !is_overlapping(contacts))
            continue;
        if (a->hasContactResponse()) std::swap(a, b);
        visit(a->tag, b->tag, context);
    }
}
